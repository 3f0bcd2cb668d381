package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Who is signed in: the role, the name for the history, and the secret that forms must send. */
record SignedIn(boolean admin, @Nullable String actor, String csrf) {
  boolean vouchesFor(@Nullable String sent) {
    return sent != null && MessageDigest.isEqual(csrf.getBytes(UTF_8), sent.getBytes(UTF_8));
  }
}
