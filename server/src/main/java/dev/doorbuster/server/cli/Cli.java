package dev.doorbuster.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.doorbuster.Code;
import dev.doorbuster.DoorbusterException;
import dev.doorbuster.internal.json.Json;
import dev.doorbuster.server.node.EngineOptions;
import dev.doorbuster.server.node.NodeOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Parses the command line, runs the command, and turns what goes wrong into a line and a status.
 */
@Command(
    name = "doorbuster",
    description = "Flash sales, prize draws and rate limits that never oversell.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nA node's flags can also be set as variables: --db-user as DOORBUSTER_DB_USER.")
public final class Cli {
  static final int FINE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Shows the version.")
  boolean version;

  private Cli() {}

  /** Returns the exit status. */
  public static int run(
      String[] args, Map<String, String> environment, OutputStream out, OutputStream err) {
    Terminal terminal = new Terminal(out, err);
    CommandLine cli =
        new CommandLine(new Cli())
            .addSubcommand(new ServeCommand(terminal))
            .addSubcommand(new DemoCommand(terminal))
            .addSubcommand(new AuditCommand(terminal))
            .addSubcommand(new ImportCommand(terminal))
            .addSubcommand(new ExportCommand(terminal))
            .addSubcommand(new VerifyCommand(terminal))
            .addSubcommand(KeysCommand.withSubcommands(terminal))
            .addSubcommand(new GiveUpCommand(terminal))
            .addSubcommand(new ReinstateCommand(terminal))
            .addSubcommand(new RestoredCommand(terminal))
            .addSubcommand(new SchemaCommand(terminal))
            .setOut(terminal.out)
            .setErr(terminal.err)
            // A password may start with @ or hold ${.
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setOverwrittenOptionsAllowed(true)
            .setDefaultValueProvider(argument -> variable(argument, environment))
            .setParameterExceptionHandler((e, given) -> misuse(e, terminal))
            .setExecutionExceptionHandler((e, command, parsed) -> failure(e, terminal));
    cli.getCommandSpec()
        .version(
            "doorbuster "
                + requireNonNullElse(
                    Cli.class.getPackage().getImplementationVersion(), "(from source)"));
    cli.getSubcommands().values().forEach(Cli::layOutHelp);
    if (args.length == 0) {
      cli.usage(terminal.err);
      return BAD_INPUT;
    }
    return cli.execute(args);
  }

  private static void layOutHelp(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .longOptionsMaxWidth(28)
        .adjustLineBreaksForWideCJKCharacters(false)
        .width(120);
    command.getSubcommands().values().forEach(Cli::layOutHelp);
  }

  private static @Nullable String variable(ArgSpec argument, Map<String, String> environment) {
    if (argument instanceof OptionSpec option
        && option.userObject() instanceof Field field
        && (field.getDeclaringClass() == NodeOptions.class
            || field.getDeclaringClass() == EngineOptions.class)) {
      String value =
          environment.get(
              "DOORBUSTER_"
                  + option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT));
      // Beside a service named doorbuster, Kubernetes sets DOORBUSTER_PORT to tcp://its-address.
      return value == null || value.isEmpty() || value.startsWith("tcp://") ? null : value;
    }
    return null;
  }

  private static int misuse(ParameterException e, Terminal terminal) {
    String message = e.getMessage();
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      // What follows a misspelt flag may be a secret.
      message = "unknown argument " + Json.quote(unmatched.getUnmatched().get(0).split("=", 2)[0]);
    }
    terminal.err.println(
        "doorbuster: "
            + message
            + " (see "
            + e.getCommandLine().getCommandSpec().qualifiedName()
            + " --help)");
    return BAD_INPUT;
  }

  private static int failure(Exception e, Terminal terminal) {
    if (!(e instanceof DoorbusterException || e instanceof IOException)) {
      e.printStackTrace(terminal.err);
      return FAILED;
    }
    terminal.err.println(
        "doorbuster: " + String.valueOf(e.getMessage()).replaceAll("\\s*\\R\\s*", " "));
    return e instanceof DoorbusterException known
            && known.code() != Code.UNAVAILABLE
            && known.code() != Code.OUTCOME_UNKNOWN
        ? BAD_INPUT
        : FAILED;
  }

  /** Says why a file named on the command line cannot be read. */
  static DoorbusterException unreadable(Path file, IOException e) {
    String why =
        e instanceof NoSuchFileException
            ? "there is no such file"
            : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
    return new DoorbusterException(Code.INVALID, "cannot read " + file + ": " + why, e);
  }
}
