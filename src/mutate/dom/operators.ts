import { deadControl } from './dead-control';
import { droppedInput } from './dropped-input';
import { missingRow } from './missing-row';
import { overlay } from './overlay';
import { reorderedRows } from './reordered-rows';
import { wrongNumber } from './wrong-number';
import { wrongText } from './wrong-text';

export const DOM_OPERATORS = [deadControl, overlay, wrongText, wrongNumber, missingRow, reorderedRows, droppedInput];
