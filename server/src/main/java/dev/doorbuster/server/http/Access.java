package dev.doorbuster.server.http;

/** What a route asks of its caller. Each level can do all that the ones before it can. */
public enum Access {
  ANYONE,
  VIEWER,
  APP,
  ADMIN;

  boolean covers(Access needed) {
    return compareTo(needed) >= 0;
  }
}
