import { availableParallelism } from "node:os";
import { type Browser, launchBrowser } from "../devices/browser/launch-browser.ts";
import { openPage } from "../devices/browser/open-page.ts";
import { type Bridge, checkBridge } from "../devices/browser/page-scripts.ts";
import { SourceMaps } from "../devices/browser/source-maps.ts";
import { serveFolder } from "../devices/browser/static-server.ts";
import { Tabs } from "../devices/browser/tab.ts";
import { toMs } from "../domain/duration.ts";
import type { Launcher } from "../domain/game.ts";
import { Op } from "../domain/op.ts";
import type { BrowserTarget } from "../domain/project-file.ts";
import { Link } from "../link/link.ts";
import { LinkServer } from "../link/link-server.ts";
import { startDevServer } from "../processes/dev-server.ts";
import { nextSpawn } from "../processes/next-spawn.ts";
import { existingPath } from "../project/project.ts";
import { readText } from "../project/yaml-file.ts";
import { preloadModel } from "./cast.ts";
import { environmentFor, setUp, startVariables } from "./start-environment.ts";
import { UndoStack } from "./undo-stack.ts";
import type { Venue, VenueOptions } from "./venue.ts";

const CONNECT_ADVICE =
  "This test reads the game's state, so the game must call connect() of the SDK, or the target must name a bridge.";

/** Each game takes about two cores. Even on two, one finding's replays can run while another's wait. */
const SIBLINGS = Math.min(3, Math.max(1, Math.floor(availableParallelism() / 2) - 1));

/** With no server or command of the user's behind it, a page has nothing but its own profile. */
const sharesNothing = ({ serve, allow_hosts, setup, teardown, listen }: BrowserTarget): boolean =>
  serve !== undefined && listen === undefined && [allow_hosts, setup, teardown].every(({ length }) => length === 0);

/** One browser and one server for all of a command's runs. Each start gets a profile and a link of its own. */
export function openBrowserVenue(target: BrowserTarget, options: VenueOptions): Promise<Venue> {
  const { folder, model, signal } = options;
  const connectTimeoutMs = toMs(target.connect_timeout ?? "30s");
  const bridge = target.bridge === undefined ? undefined : readBridge(folder, target.bridge);
  const saves = target.saves && existingPath(folder, target.saves, "saves");
  const env = environmentFor(target, model, startVariables(1, 0, ""));

  return UndoStack.building(async ({ defer, undo }) => {
    let address = target.url as string;
    if (target.serve) {
      const server = await serveFolder(existingPath(folder, target.serve, "serve"));
      defer(server.close);
      address = server.url;
    }
    const launch = (): Promise<Browser> => launchBrowser(env, options.headed);
    let browser = launch();
    // Loading code holds up the event loop, so it waits until the browser is starting in a process of its own.
    await nextSpawn(browser);
    defer(() =>
      browser.then(
        (running) => running.close(),
        () => {},
      ),
    );
    await Promise.all([browser, options.meanwhile?.(), model && preloadModel(model)]);
    if (target.command) {
      defer(
        (await startDevServer(target.command, address, { cwd: folder, env }, Op.lasting(connectTimeoutMs, signal)))
          .stop,
      );
    }
    const url = new URL(address);
    const sourceMaps = new SourceMaps(url.origin);
    // A browser that died under one run must not take the later ones with it.
    const runningBrowser = (): Promise<Browser> => {
      browser = browser.then((running) => (running.isConnected() ? running : launch()), launch);
      return browser;
    };

    const launcher = async (worker: number): Promise<Launcher> => {
      const server = await LinkServer.listen(target.listen);
      const tabs = new Tabs(runningBrowser, { target, url, saves, linkUrl: server.url });
      defer(() => server.close());
      defer(() => tabs.close());
      const count = sharesNothing(target) && !options.headed ? SIBLINGS : 0;
      let siblings: Promise<Launcher[]> | undefined;
      return {
        siblings: () => (siblings ??= Promise.all(Array.from({ length: count }, () => launcher(worker)))),
        canRestart: true,
        hasVirtualClock: true,
        connectTimeoutMs,
        connectAdvice: CONNECT_ADVICE,
        start: (start, op) =>
          UndoStack.building(async (stack) => {
            const variables = startVariables(worker, start.seed, server.url);
            await setUp(target, { cwd: folder, env: environmentFor(target, model, variables) }, stack, op);
            const link = new Link(start.monitor);
            stack.defer(server.admit(link));
            const page = await openPage({ tabs, bridge, sourceMaps, loadMs: connectTimeoutMs }, start, stack.defer, op);
            return { ...page, link, stop: stack.undo };
          }),
      };
    };
    return { capacity: target.listen ? 1 : Number.POSITIVE_INFINITY, launcher, close: undo };
  });
}

function readBridge(folder: string, name: string): Bridge {
  const bridge = { name, code: readText(existingPath(folder, name, "bridge"), name) };
  checkBridge(bridge);
  return bridge;
}
