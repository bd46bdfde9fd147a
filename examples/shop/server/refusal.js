/** A request that the API turns down. `fields` maps a form field's name to what is wrong with it. */
export class Refusal extends Error {
  constructor(status, message, fields = {}) {
    super(message);
    this.status = status;
    this.fields = fields;
  }
}

export function refuseInvalid(fields) {
  if (Object.keys(fields).length > 0) throw new Refusal(422, 'Please correct the marked fields.', fields);
}
