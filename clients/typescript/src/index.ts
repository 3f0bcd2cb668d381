export { Campaign } from "./campaign.js";
export { Doorbuster } from "./doorbuster.js";
export { Limiter, type Acquired } from "./limiter.js";
export { DoorbusterError, type Refused, type Result, type Schemas, type Unknown } from "./results.js";
export { Subscription, type FollowOptions } from "./subscription.js";
export { RoomKey, type Pass } from "./room.js";
export type { CallOptions, Options } from "./transport.js";
