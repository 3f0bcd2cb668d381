package dev.doorbuster.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.server.http.Caller;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Who is signed in: the key or token, the name that they typed, and the secret for forms. */
record SignedIn(Caller caller, @Nullable String actor, String csrf, String cookie) {
  boolean vouchesFor(@Nullable String sent) {
    return sent != null && MessageDigest.isEqual(csrf.getBytes(UTF_8), sent.getBytes(UTF_8));
  }
}
