// The form marked `data-push-key` asks the browser for notifications, and sends the server its subscription.

import { one, within } from "./dom.js";
import { toast } from "./swap.js";

const UNSUPPORTED = "This browser takes no notifications here. They need HTTPS, and on an iPhone the site must first be added to the home screen.";
const DENIED = "This browser has been told to show no notifications from this site. Allow them in its settings, and press again.";
const FAILED = "The browser could not reach its push service. Please try again later.";

export function offerPush() {
  document.addEventListener("submit", async (event) => {
    const form = within(event, "form[data-push-key]", HTMLFormElement);
    if (!form) return;
    event.preventDefault();
    if (!("serviceWorker" in navigator && "PushManager" in window)) return toast(UNSUPPORTED);
    if ((await Notification.requestPermission()) !== "granted") return toast(DENIED);
    try {
      const { endpoint, keys } = (await subscribe(form.dataset.pushKey ?? "")).toJSON();
      for (const [name, value] of Object.entries({ endpoint, ...keys })) {
        const field = one(`[name="${name}"]`, HTMLInputElement, form);
        if (field) field.value = value ?? "";
      }
      form.submit();
    } catch {
      toast(FAILED);
    }
  });
}

/** @param {string} applicationServerKey */
async function subscribe(applicationServerKey) {
  const registration = await navigator.serviceWorker.register("/static/worker/push.js");
  const starting = registration.active ? null : (registration.installing ?? registration.waiting);
  if (starting) {
    await new Promise((resolve) => {
      starting.addEventListener("statechange", () => ["activated", "redundant"].includes(starting.state) && resolve(null));
    });
  }
  const wanted = { userVisibleOnly: true, applicationServerKey };
  return registration.pushManager.subscribe(wanted).catch(async () => {
    // It may have one for another key, from before the server's database was replaced.
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    return registration.pushManager.subscribe(wanted);
  });
}
