import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Doorbuster, DoorbusterError } from "@doorbuster/client";
import { escape, page, shop } from "./shop.js";

const FORM_BYTES_MAX = 4096;
const { DOORBUSTER_URL = "http://127.0.0.1:8080", DOORBUSTER_KEY = "", CAMPAIGN = "mugs", PORT = "3000" } = process.env;

const sale = new Doorbuster({ urls: DOORBUSTER_URL.split(","), key: DOORBUSTER_KEY }).campaign(CAMPAIGN);

async function respond(incoming: IncomingMessage): Promise<Response> {
  const { method, url = "/", headers } = incoming;
  if (method === "POST" && !(Number(headers["content-length"]) <= FORM_BYTES_MAX)) return page(413, "Too long.");
  try {
    const body = method === "POST" ? await text(incoming) : null;
    return await shop(sale, new Request(`http://shop${url}`, { method, body }));
  } catch (error) {
    if (error instanceof DoorbusterError && error.code === "invalid") return page(400, escape(error.message));
    console.error(error);
    return page(503, "The shop is closed for a moment.");
  }
}

const server = createServer((incoming, outgoing) => {
  void respond(incoming).then(async (response) => {
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
  });
}).listen(Number(PORT), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
