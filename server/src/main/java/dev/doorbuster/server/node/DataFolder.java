package dev.doorbuster.server.node;

import dev.doorbuster.DoorbusterException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folder of {@code --data}, which only its owner can read: it holds tokens and draws' seeds.
 */
final class DataFolder {
  private static final Logger LOG = LoggerFactory.getLogger(DataFolder.class);
  private static final int TOKEN_BYTES = 32;
  private static final int TOKEN_CHARS_ADVISED = 16;

  private final Path folder;

  DataFolder(Path folder) {
    this.folder = folder;
  }

  void create() {
    try {
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) {
        throw unusable(e);
      }
    }
  }

  /** Returns the token that was given, or else the folder's, which is made when first needed. */
  String token(String role, @Nullable String given) {
    if (given != null) {
      if (!given.isEmpty() && given.length() < TOKEN_CHARS_ADVISED) {
        LOG.warn(
            "The {} token is short enough to guess: use {} characters or more",
            role,
            TOKEN_CHARS_ADVISED);
      }
      return given;
    }
    Path file = tokenFile(role);
    try {
      if (!Files.exists(file)) {
        generate(file);
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  Path tokenFile(String role) {
    return folder.resolve(role + "-token");
  }

  boolean hasToken(String role) {
    return Files.exists(tokenFile(role));
  }

  static String newToken() {
    byte[] secret = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(secret);
    return HexFormat.of().formatHex(secret);
  }

  /** Two nodes may start at once: a link appears whole or not at all, and never replaces one. */
  private void generate(Path file) throws IOException {
    create();
    Path draft = Files.createTempFile(folder, "token", ".tmp"); // Made with mode 0600.
    try {
      Files.writeString(draft, newToken() + "\n");
      Files.createLink(file, draft);
    } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
      if (!Files.exists(file)) {
        Files.move(draft, file);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private DoorbusterException unusable(IOException e) {
    String why =
        e instanceof AccessDeniedException
            ? "permission denied"
            : e instanceof FileAlreadyExistsException ? "it is not a folder" : e.getMessage();
    return DoorbusterException.invalid("--data", folder + " cannot be used: " + why);
  }
}
