package dev.doorbuster.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.Doorbuster;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "schema", description = "Prints the SQL that makes the tables.")
final class SchemaCommand implements Callable<Integer> {
  @Option(
      names = "--dialect",
      required = true,
      paramLabel = "NAME",
      description = "mysql, mariadb, postgresql, sqlite, citus, shardingsphere or tidb.")
  String dialect = "";

  @Option(
      names = "--shards",
      paramLabel = "N",
      description = "For shardingsphere: the number of servers.")
  @Nullable Integer shards;

  private final Terminal terminal;

  SchemaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    String schema =
        shards == null ? Doorbuster.schema(dialect) : Doorbuster.schema(dialect, shards);
    terminal.bytes.write(schema.getBytes(UTF_8));
    return Cli.FINE;
  }
}
