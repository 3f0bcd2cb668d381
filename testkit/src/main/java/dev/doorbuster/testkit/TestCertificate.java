package dev.doorbuster.testkit;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;

/** A self-signed certificate for loopback, its key, and a PKCS12 trust store that holds it. */
public record TestCertificate(Path certificate, Path key, Path trustStore) {
  public static final String TRUST_STORE_PASSWORD = "changeit";

  static TestCertificate create() {
    Path folder = Scratch.folder("tls");
    TestCertificate made =
        new TestCertificate(
            folder.resolve("cert.pem"), folder.resolve("key.pem"), folder.resolve("trust.p12"));
    List<String> command = new ArrayList<>();
    command.add(Programs.find("openssl").resolve("openssl").toString());
    command.addAll(List.of("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"));
    command.addAll(List.of("-subj", "/CN=localhost"));
    command.addAll(List.of("-addext", "subjectAltName=DNS:localhost,IP:" + Ports.HOST));
    command.addAll(List.of("-keyout", "" + made.key, "-out", "" + made.certificate));
    Programs.run(command);
    try (InputStream in = Files.newInputStream(made.certificate);
        OutputStream out = Files.newOutputStream(made.trustStore)) {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setCertificateEntry(
          "localhost", CertificateFactory.getInstance("X.509").generateCertificate(in));
      store.store(out, TRUST_STORE_PASSWORD.toCharArray());
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException("cannot write " + made.trustStore, e);
    }
    return made;
  }

  /** Returns the options that make another JVM trust this certificate. */
  public List<String> jvmArgs() {
    return List.of(
        "-Djavax.net.ssl.trustStore=" + trustStore,
        "-Djavax.net.ssl.trustStorePassword=" + TRUST_STORE_PASSWORD);
  }
}
