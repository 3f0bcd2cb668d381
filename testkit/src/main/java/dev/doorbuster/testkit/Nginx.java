package dev.doorbuster.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A real nginx, in one process. */
public final class Nginx extends ServerProcess {
  private final Path program = Programs.find("nginx").resolve("nginx");

  private Nginx(IntFunction<String> http) {
    super("nginx");
    Scratch.write(
        folder.resolve("nginx.conf"),
        """
        daemon off;
        master_process off;
        pid nginx.pid;
        error_log stderr;
        events { worker_connections 4096; }
        http {
          access_log off;
          client_body_temp_path body;
          proxy_temp_path proxy;
          fastcgi_temp_path fastcgi;
          scgi_temp_path scgi;
          uwsgi_temp_path uwsgi;
          %s
        }
        """
            .formatted(http.apply(port())));
    restart();
  }

  /** Runs what stands inside {@code http}, which is made from the port to listen on. */
  public static Nginx start(IntFunction<String> http) {
    return new Nginx(http);
  }

  /** Runs the block of docs/production.md before two nodes. {@link #url} is a port without TLS. */
  public static Nginx before(int firstPort, int secondPort) {
    TestCertificate tls = TestCertificate.create();
    String listen = "listen %1$s:%2$d; listen %1$s:%3$d ssl;";
    return start(
        port ->
            ManualPage.read("docs/production.md")
                .blocks("nginx")
                .get(0)
                .replace("10.0.0.11:8080", Ports.HOST + ":" + firstPort)
                .replace("10.0.0.12:8080", Ports.HOST + ":" + secondPort)
                .replace("listen 443 ssl;", listen.formatted(Ports.HOST, port, Ports.free()))
                .replace("/etc/ssl/doorbuster.pem", tls.certificate().toString())
                .replace("/etc/ssl/doorbuster.key", tls.key().toString()));
  }

  /** Runs the block of docs/room.md, before a shop and the public port of one node. */
  public static Nginx withRoom(int shopPort, int roomPort) {
    return start(
        port ->
            ManualPage.read("docs/room.md")
                .blocks("nginx")
                .get(0)
                .replace("10.0.0.21:8081", Ports.HOST + ":" + shopPort)
                .replaceAll("10.0.0.1[12]:8090", Ports.HOST + ":" + roomPort)
                .replace("listen 80;", "listen " + Ports.HOST + ":" + port + ";"));
  }

  /** Returns {@code http://127.0.0.1:port}, with no slash at the end. */
  public String url() {
    return "http://" + Ports.HOST + ":" + port();
  }

  @Override
  List<String> commandLine() {
    return List.of(program.toString(), "-e", "stderr", "-p", folder + "/", "-c", "nginx.conf");
  }

  @Override
  boolean isReady() throws IOException {
    new Socket(InetAddress.getLoopbackAddress(), port()).close();
    return true;
  }
}
