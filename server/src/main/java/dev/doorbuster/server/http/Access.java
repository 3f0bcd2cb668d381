package dev.doorbuster.server.http;

import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.Right;
import org.jspecify.annotations.Nullable;

/** What a route or a page asks of its caller. Each role can do all that the ones before it can. */
public enum Access {
  ANYONE(null),
  VIEWER(null),
  SUPPORT(null),
  APP(null),
  ADMIN(null),
  ADJUST(Right.ADJUST),
  EXPORT(Right.EXPORT),
  SUBSCRIBE(Right.SUBSCRIBE);

  private final @Nullable Right right;

  Access(@Nullable Right right) {
    this.right = right;
  }

  /** Returns the least role that is let in with no right. */
  public Access role() {
    return right == null ? this : ADMIN;
  }

  /** Returns the right that lets in a key of any role. */
  public @Nullable Right right() {
    return right;
  }

  static Access of(KeyRole role) {
    return switch (role) {
      case VIEWER -> VIEWER;
      case SUPPORT -> SUPPORT;
      case APP -> APP;
      case ADMIN -> ADMIN;
    };
  }
}
