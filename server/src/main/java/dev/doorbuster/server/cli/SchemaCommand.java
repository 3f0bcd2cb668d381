package dev.doorbuster.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Doorbuster;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Prints the SQL that makes the tables.")
final class SchemaCommand implements Callable<Integer> {
  @Option(
      names = "--dialect",
      required = true,
      paramLabel = "NAME",
      description = "mysql, mariadb, postgresql or sqlite.")
  String dialect = "";

  private final Terminal terminal;

  SchemaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    terminal.bytes.write(Doorbuster.schema(dialect).getBytes(UTF_8));
    return Cli.FINE;
  }
}
