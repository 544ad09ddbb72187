// The service worker. It shows each push, and opens its page. It caches nothing and sees no request.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("push", (event) => {
  /** @type {{ title: string, body: string, url: string, tag: string }} */
  const { title, body, url, tag } = event.data?.json() ?? { title: "Chancery", body: "", url: "/me", tag: "" };
  // Without `renotify`, a new turn would replace the last one in silence.
  const options = { body, tag, renotify: Boolean(tag), icon: "/static/icons/192.png", data: url };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});
