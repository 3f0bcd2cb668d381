package dev.doorbuster.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.Role;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.KeyRole;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.Right;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.internal.json.Values;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.PooledEngine;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** These need the database and no key, so they make the first key and replace a lost one. */
@Command(
    name = "keys",
    synopsisSubcommandLabel = "COMMAND",
    description = "Makes, lists and revokes the keys of people and programs.")
final class KeysCommand {
  private KeysCommand() {}

  static CommandLine withSubcommands(Terminal terminal) {
    return new CommandLine(new KeysCommand())
        .addSubcommand(new CreateKey(terminal))
        .addSubcommand(new ListKeys(terminal))
        .addSubcommand(new RevokeKey(terminal));
  }

  static final class NoteOptions {
    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the log.")
    @Nullable String reason;

    @Option(names = "--actor", paramLabel = "NAME", description = "Who, for the log.")
    @Nullable String actor;

    Note note() {
      return Note.because(reason).by(actor).as(Role.ADMIN);
    }
  }

  @Command(name = "create", description = "Makes a key, and prints its secret this once.")
  static final class CreateKey implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "A name that no key has had.")
    String name = "";

    @Option(
        names = "--role",
        required = true,
        paramLabel = "ROLE",
        description = "viewer, support, app or admin.")
    String role = "";

    @Option(
        names = "--can",
        split = ",",
        paramLabel = "RIGHT",
        description = "Rights beyond the role: adjust, export or subscribe.")
    List<String> can = new ArrayList<>();

    @Option(
        names = "--campaigns",
        split = ",",
        paramLabel = "ID",
        description = "The only campaigns that it reaches (default: the whole ledger).")
    @Nullable List<String> campaigns;

    @Option(
        names = "--expires-at",
        paramLabel = "TIME",
        description = "When it stops working; with no offset, in UTC (default: never).")
    @Nullable String expiresAt;

    @Mixin NoteOptions why = new NoteOptions();
    @Mixin EngineOptions options = new EngineOptions();

    private final Terminal terminal;

    CreateKey(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() {
      KeySpec spec =
          KeySpec.of(name, Values.choice(role, KeyRole.class).orThrow("--role"))
              .withRights(
                  can.stream()
                      .map(word -> Values.choice(word, Right.class).orThrow("--can"))
                      .toList())
              .withCampaigns(campaigns)
              .withExpiry(
                  expiresAt == null
                      ? null
                      : Values.time(expiresAt, ZoneOffset.UTC).orThrow("--expires-at"));
      Note note = why.note();
      try (PooledEngine engine = PooledEngine.creatingLedger(options)) {
        terminal.out.println(engine.doorbuster().keys().create(spec, note).secret());
      }
      terminal.err.println("Made the key " + name + ". Its secret cannot be shown again.");
      return Cli.FINE;
    }
  }

  @Command(name = "list", description = "Lists the keys that are not revoked.")
  static final class ListKeys implements Callable<Integer> {
    @Mixin EngineOptions options = new EngineOptions();

    private final Terminal terminal;

    ListKeys(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() {
      List<AccessKey> keys = new ArrayList<>();
      try (PooledEngine engine = PooledEngine.forCommand(options)) {
        String after = null;
        do {
          Page<AccessKey> page = engine.doorbuster().keys().list(Query.all().withAfter(after));
          keys.addAll(page.items());
          after = page.next();
        } while (after != null);
      }
      int width = keys.stream().mapToInt(key -> key.name().length()).reduce(4, Math::max);
      String row = "%-" + width + "s  %-7s  %-20s  %-20s  %s%s%n";
      terminal.out.printf(row, "name", "role", "expires", "last used", "campaigns", "");
      for (AccessKey key : keys) {
        terminal.out.printf(
            row,
            key.name(),
            Json.word(key.role()),
            time(key.expiresAt()),
            time(key.lastUsedAt()),
            String.join(",", requireNonNullElse(key.campaigns(), Set.of("(all)"))),
            key.can().stream()
                .map(right -> "  can " + Json.word(right))
                .collect(Collectors.joining()));
      }
      return Cli.FINE;
    }

    private static String time(@Nullable Instant time) {
      return time == null ? "never" : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
  }

  @Command(name = "revoke", description = "Revokes a key and its sessions, on every node.")
  static final class RevokeKey implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "The key's name.")
    String name = "";

    @Mixin NoteOptions why = new NoteOptions();
    @Mixin EngineOptions options = new EngineOptions();

    private final Terminal terminal;

    RevokeKey(Terminal terminal) {
      this.terminal = terminal;
    }

    @Override
    public Integer call() {
      try (PooledEngine engine = PooledEngine.forCommand(options)) {
        engine.doorbuster().keys().revoke(name, why.note());
      }
      terminal.out.println("Revoked the key " + name + ".");
      return Cli.FINE;
    }
  }
}
