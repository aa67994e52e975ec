// Installing the service worker, and offering a new release once that has fetched one. See ../offline.js.

import { warn } from "./notices.js";
import { both } from "./rules.js";

/** @type {Promise<ServiceWorkerRegistration | undefined>} */
let registered = Promise.resolve(undefined);

export function lookForUpdate() {
  registered.then((registration) => registration?.update()).catch(() => {});
}

/** Where service workers are missing or forbidden, the page works only online. */
export function watchForUpdates() {
  const register = async () => {
    const { serviceWorker } = navigator;
    const askIfOutdated = () => serviceWorker.controller?.postMessage("is-outdated");
    serviceWorker.onmessage = ({ data }) =>
      data === "outdated" && warn("update", both("update"), { id: "reload", act: () => location.reload() });
    serviceWorker.addEventListener("controllerchange", askIfOutdated);
    askIfOutdated();
    return serviceWorker.register(new URL("../offline.js", import.meta.url));
  };
  registered = register().catch(() => undefined);
  lookForUpdate();
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
}
