package dev.doorbuster.server.cli;

import dev.doorbuster.Proof;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    description = "Replays a draw's or a raffle's proof, offline; exits with 1 if it is wrong.")
final class VerifyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The proof, from GET /v1/campaigns/{id}/proof.")
  Path file = Path.of("");

  private final Terminal terminal;

  VerifyCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    try {
      Proof proof = Proof.verify(file);
      terminal.out.println(proof.summary());
      return proof.valid() ? Cli.FINE : Cli.FAILED;
    } catch (IOException e) {
      throw Cli.unreadable(file, e);
    }
  }
}
