package dev.doorbuster.server.http;

import dev.doorbuster.access.KeyRole;

/** What a route or a page asks of its caller. Each level can do all that the ones before it can. */
public enum Access {
  ANYONE,
  VIEWER,
  SUPPORT,
  APP,
  ADMIN;

  static Access of(KeyRole role) {
    return switch (role) {
      case VIEWER -> VIEWER;
      case SUPPORT -> SUPPORT;
      case APP -> APP;
      case ADMIN -> ADMIN;
    };
  }
}
