const shelves = {
  Kitchen: [
    ['Stoneware Mug', 1800, 'A thick-walled mug that keeps coffee warm to the last sip.'],
    ['Enamel Teapot', 4200, 'Holds four cups and pours without a drip.'],
    ['Walnut Cutting Board', 5400, 'End-grain walnut, kind to knives.'],
    ['Cast Iron Skillet', 4950, 'Seasoned and ready for the stove or the oven.'],
    ['Linen Apron', 3600, 'Cross-back straps and two deep pockets.'],
    ['Pepper Mill', 2875, 'Beech body with an adjustable ceramic grinder.'],
    ['Glass Storage Jar', 1150, 'An airtight home for beans, rice or biscuits.'],
    ['Copper Kettle', 8900, 'Boils quickly and whistles politely.'],
  ],
  Garden: [
    ['Terracotta Planter', 2200, 'Frost-proof clay with a matching saucer.'],
    ['Watering Can', 3400, 'Galvanised steel with a fine brass rose.'],
    ['Hand Trowel', 1625, 'Forged in one piece, with an ash handle.'],
    ['Pruning Shears', 3100, 'Clean cuts through stems as thick as a finger.'],
    ['Herb Seed Kit', 1400, 'Basil, dill, parsley and thyme for a sunny sill.'],
    ['Cedar Bird House', 3850, 'Sized for wrens, with a floor that opens for cleaning.'],
    ['Canvas Gloves', 1250, 'Padded palms and a snug cuff.'],
    ['Jute Twine', 550, 'A hundred yards on a wooden spool.'],
  ],
  Lighting: [
    ['Brass Desk Lamp', 11900, 'A jointed arm puts the light where you need it.'],
    ['Paper Pendant', 6400, 'A soft, even glow for the dining table.'],
    ['Beeswax Candles', 1575, 'A hand-dipped pair that burns for ten hours.'],
    ['Oak Floor Lamp', 18500, 'Three slim legs under a linen shade.'],
    ['Storm Lantern', 4400, 'Stays lit on the windiest porch.'],
    ['String Lights', 2600, 'Twenty warm bulbs for indoors or out.'],
    ['Clip Reading Lamp', 2350, 'Grips a shelf or a headboard.'],
    ['Ceramic Night Light', 2900, 'Just enough light to find the door.'],
  ],
  Stationery: [
    ['Dotted Notebook', 1300, 'Thread-bound, so it lies flat on every page.'],
    ['Fountain Pen', 5800, 'A smooth steel nib and a refillable converter.'],
    ['Cedar Pencils', 850, 'A dozen, in a sliding box.'],
    ['Weekly Planner', 2100, 'Undated pages: start whenever you like.'],
    ['Brass Ruler', 1700, 'Etched marks that never wear off.'],
    ['Letter Set', 1925, 'Twenty cotton sheets with lined envelopes.'],
    ['Cork Desk Mat', 3300, 'Quiet under a keyboard, warm under the wrists.'],
    ['Pocket Sketchbook', 975, 'Heavy paper that takes ink and a light wash.'],
  ],
  Textiles: [
    ['Wool Throw', 9600, 'A herringbone blanket, big enough for two.'],
    ['Linen Napkins', 2800, 'A set of four that softens with every wash.'],
    ['Waffle Bath Towel', 3250, 'Light, thirsty and quick to dry.'],
    ['Velvet Cushion', 4500, 'Feather filling in a removable cover.'],
    ['Braided Rug', 14000, 'Reversible cotton for a hall or a bedside.'],
    ['Striped Tea Towel', 1050, 'Leaves glasses free of lint.'],
    ['Canvas Tote', 2400, 'Carries a whole market morning.'],
    ['Felt Slippers', 3900, 'Boiled wool on a suede sole.'],
  ],
};

export function seedProducts() {
  // Taking one product from each shelf in turn gives the first page some of everything.
  return Object.entries(shelves)
    .flatMap(([category, shelf]) => shelf.map((entry, position) => ({ category, entry, position })))
    .sort((a, b) => a.position - b.position)
    .map(({ category, entry: [name, priceCents, description] }, index) => ({
      id: index + 1,
      name,
      category,
      priceCents,
      description,
    }));
}

export function seedOrders() {
  const address = {
    name: 'Robin Fern',
    email: 'robin@fernhill.example',
    street: '12 Orchard Lane',
    city: 'Fernhill',
    zip: '12345',
  };
  return [
    { ...address, placedAt: '2025-03-04T12:00:00Z', items: [{ productId: 1, quantity: 2 }] },
    {
      ...address,
      placedAt: '2025-05-19T12:00:00Z',
      items: [
        { productId: 3, quantity: 1 },
        { productId: 4, quantity: 3 },
      ],
    },
  ];
}
