/** Keeps the page for use offline. A new release waits until the user asks for it, or has closed every tab. */
import { notify } from "../ui/notices.tsx";

/** The first game gets the connection to itself. */
const DELAY_MS = 1500;

const chores = new Set<() => Promise<unknown>>();

/** Adds work, such as a save, that must be done before the page reloads itself. */
export const beforeUpdate = (chore: () => Promise<unknown>): void => void chores.add(chore);

function offer(update: () => void): void {
  const run = () => Promise.all([...chores].map((chore) => chore())).then(update);
  notify("A new version of Arcade80 is ready. Your game will carry on in it.", { label: "Reload", run });
}

async function register(container: ServiceWorkerContainer): Promise<void> {
  let isFirstVisit = !container.controller;
  let asked = false;
  container.addEventListener("controllerchange", () => {
    if (isFirstVisit) keepWhatWasLoaded();
    else if (asked) location.reload();
    else offer(() => location.reload());
    isFirstVisit = false;
  });

  const registration = await container.register("sw.js");
  const offerWaiting = () => {
    if (!registration.waiting || !container.controller) return;
    offer(() => {
      asked = true;
      registration.waiting?.postMessage({ type: "SKIP_WAITING" });
    });
  };
  const watchInstall = () => registration.installing?.addEventListener("statechange", offerWaiting);
  registration.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerWaiting();
}

/** An edition that was fetched before the service worker ran has to pass through it once. */
function keepWhatWasLoaded(): void {
  for (const { name } of performance.getEntriesByType("resource")) {
    if (name.includes("/assets/landfall-")) fetch(name).catch(() => {});
  }
}

export function workOffline(): void {
  // Where service workers are barred, as on plain HTTP, the page works all the same while there is a connection.
  if (import.meta.env.PROD) setTimeout(() => register(navigator.serviceWorker).catch(() => {}), DELAY_MS);
}
