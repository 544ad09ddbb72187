// Every page is complete without these. Each one adds a comfort, and looks for its own markup.

import { checkAttachments } from "./attach.js";
import { pinKeysOfSentForms } from "./attempts.js";
import { copyOnClick } from "./copy.js";
import { moveCounters } from "./counters.js";
import { keepDrafts } from "./drafts.js";
import { stepInPlace } from "./history.js";
import { keepPageLive } from "./live.js";
import { arrangeInPlace } from "./page_query.js";
import { answerOnMap } from "./places.js";
import { offerPush } from "./push.js";
import { quoteInPlace } from "./quote.js";
import { sendFormsInPlace } from "./send.js";
import { absorbSecondClicks } from "./shield.js";
import { offerZone, showLocalTimes } from "./times.js";
import { watchUnsentForms } from "./unsent.js";
import { zoomMaps } from "./zoom.js";

sendFormsInPlace();
pinKeysOfSentForms();
watchUnsentForms();
keepDrafts();
checkAttachments();
keepPageLive();
arrangeInPlace();
stepInPlace();
answerOnMap();
moveCounters();
zoomMaps();
quoteInPlace();
copyOnClick();
showLocalTimes();
offerZone();
offerPush();
absorbSecondClicks();
