// The fault cases' buyers. Takes the client's options as an argument, and "campaign user claim|basket" on each line.
import { createInterface } from "node:readline";
import { Doorbuster, type Options } from "@doorbuster/client";

const doorbuster = new Doorbuster(JSON.parse(process.argv[2] ?? "") as Options);

async function buy(campaign: string, user: string, kind: string): Promise<string> {
  const sale = doorbuster.campaign(campaign);
  const result = await (kind === "basket"
    ? sale.claimBasket({ user, lines: [{ item: "phone" }], key: "order" })
    : sale.claim({ user, item: "phone", key: "order" }));
  if (result.outcome !== "granted") return `${result.outcome} ${result.code}`;
  return `granted ${"claim" in result ? result.claim.id : (result.basket.claims[0]?.id ?? "")}`;
}

console.log("ready");
for await (const line of createInterface(process.stdin)) {
  const [campaign = "", user = "", kind = ""] = line.split(" ");
  void buy(campaign, user, kind)
    .catch((error: unknown) => `threw ${String(error)}`)
    .then((answer) => {
      console.log(`${user} ${answer}`);
    });
}
