import { beginAction, runDeferred, untilQuiet, watchActivity } from './activity';
import { watchListeners } from './listeners';
import { lineageOf, obstacleTo, prints, shownNow } from './prints';
import { identityOf } from './rows';
import { scanPage, storageDigest } from './scan';
import { scopesFor, selectorsFor } from './selectors';
import { elementsAt, isVisible, refOf } from './tree';

if (!window.__achilles) {
  watchActivity();
  watchListeners();
  window.__achilles = {
    scan: (options) => JSON.stringify(scanPage(options)),
    refOf,
    storageDigest,
    selectorsFor: (ref, purpose) => elementsAt([ref]).flatMap((element) => selectorsFor(element, purpose)),
    scopesFor: (wanted, others) => scopesFor(elementsAt(wanted), elementsAt(others)),
    hiddenAmong: (refs) =>
      elementsAt(refs)
        .filter((element) => !isVisible(element))
        .map(refOf),
    identityOf: (row) => elementsAt([row]).map(identityOf)[0] ?? { urls: [], ids: [] },
    prints: (query) => JSON.stringify(prints(query)),
    shownNow,
    obstacleTo,
    lineageOf,
    beginAction,
    untilQuiet,
    runDeferred,
  };
}
