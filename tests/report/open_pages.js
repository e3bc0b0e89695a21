// Opens report pages in Chromium, on a light desktop and on a dark phone, and prints what it saw
// as JSON. With --screenshots it also saves PAGE.desktop.png and PAGE.phone.png.
//   node open_pages.js [--screenshots] PAGE.html...
// CHROMIUM names the browser if it is not `chromium` on the PATH.
"use strict";
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const screens = [
  { name: "desktop", width: 1100, scheme: "light" },
  { name: "phone", width: 360, scheme: "dark" },
];

// Speaks the DevTools protocol over a pipe, so that no port is opened.
class Browser {
  constructor(profile) {
    const flags = [
      "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
      "--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe",
      `--user-data-dir=${profile}`, ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    this.process = spawn(process.env.CHROMIUM ?? "chromium", flags, {
      stdio: ["ignore", "ignore", "inherit", "pipe", "pipe"],
    });
    this.events = [];
    this.waiting = new Map();
    this.lastId = 0;
    let unread = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (chunk) => {
      const messages = (unread + chunk).split("\0");
      unread = messages.pop();
      for (const message of messages.map((text) => JSON.parse(text))) {
        if (message.error) throw new Error(message.error.message);
        if (message.method) this.events.push(message);
        this.waiting.get(message.id ?? message.method)?.(message.result);
      }
    });
  }

  next(key) {
    return new Promise((resolve) => this.waiting.set(key, resolve));
  }

  send(method, params = {}) {
    const message = { id: ++this.lastId, method, params, sessionId: this.session };
    this.process.stdio[3].write(JSON.stringify(message) + "\0");
    return this.next(message.id);
  }
}

// Runs inside the page.
function survey() {
  const marks = ".observed, .dots, .above, .below";
  const isDrawn = (svg) => [...svg.querySelectorAll(marks)].some((mark) => mark.getBBox().width > 0);
  const root = document.documentElement;
  return {
    drawings: [...document.querySelectorAll("svg.drawing")].filter(isDrawn).length,
    bars: document.querySelectorAll(".bars .observed").length,
    injected: document.querySelectorAll("script, img").length,
    overflow: root.scrollWidth - root.clientWidth,
    height: root.scrollHeight,
    background: getComputedStyle(document.body).backgroundColor,
    headline: document.querySelector(".headline").textContent,
  };
}

async function visit(browser, page, { name, width, scheme }, screenshots) {
  const url = pathToFileURL(page).href;
  await browser.send("Emulation.setDeviceMetricsOverride", {
    width, height: 600, deviceScaleFactor: 1, mobile: false,
  });
  await browser.send("Emulation.setEmulatedMedia", {
    features: [{ name: "prefers-color-scheme", value: scheme }],
  });
  browser.events = [];
  await Promise.all([browser.next("Page.loadEventFired"), browser.send("Page.navigate", { url })]);
  const { result } = await browser.send("Runtime.evaluate", {
    expression: `(${survey})()`, returnByValue: true,
  });
  if (screenshots) {
    const clip = { x: 0, y: 0, width, height: result.value.height, scale: 1 };
    const shot = await browser.send("Page.captureScreenshot", { clip, captureBeyondViewport: true });
    fs.writeFileSync(`${page}.${name}.png`, shot.data, "base64");
  }
  const heard = (...methods) => browser.events.filter((event) => methods.includes(event.method));
  return {
    page,
    screen: name,
    ...result.value,
    messages: heard("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown"),
    requests: heard("Network.requestWillBeSent")
      .map((event) => event.params.request.url)
      .filter((requested) => requested !== url),
  };
}

async function main(words) {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "fairroll-chromium-"));
  const browser = new Browser(profile);
  const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await browser.send("Target.attachToTarget", { targetId, flatten: true });
  browser.session = sessionId;
  for (const domain of ["Page", "Log", "Runtime", "Network"]) await browser.send(`${domain}.enable`);
  const views = [];
  for (const page of words.filter((word) => word !== "--screenshots")) {
    for (const screen of screens) {
      views.push(await visit(browser, page, screen, words.includes("--screenshots")));
    }
  }
  browser.send("Browser.close");
  await once(browser.process, "close");
  fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  console.log(JSON.stringify(views));
}

process.exitCode = 1; // stays if the browser dies and leaves main() waiting
main(process.argv.slice(2)).then(() => (process.exitCode = 0));
