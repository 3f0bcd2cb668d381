package dev.doorbuster.spring;

import dev.doorbuster.testkit.TestDatabase;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;

/** Starts applications the same way on both versions of Boot. */
final class Apps {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private Apps() {}

  /** A context with the starter's configurations and no others, which is quick. */
  static ApplicationContextRunner bare() {
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(
                DoorbusterAutoConfiguration.class,
                DoorbusterClientAutoConfiguration.class,
                DoorbusterHealthAutoConfiguration.class,
                RateLimitAutoConfiguration.class));
  }

  /** A whole application, which finds the starter as a user's would. */
  static SpringApplicationBuilder whole(Class<?>... sources) {
    return new SpringApplicationBuilder(Everything.class)
        .sources(sources)
        .properties(
            "server.address=127.0.0.1",
            "server.port=0",
            "spring.main.banner-mode=off",
            "logging.level.root=warn",
            "spring.flyway.enabled=false",
            "spring.liquibase.enabled=false",
            "management.endpoint.health.show-details=always");
  }

  static Map<String, Object> using(TestDatabase database) {
    return new HashMap<>(
        Map.of(
            "spring.datasource.url", database.url(),
            "spring.datasource.username", database.user(),
            "spring.datasource.password", database.password()));
  }

  static String withoutDataSource() {
    return "spring.autoconfigure.exclude=org.springframework.boot."
        + (SpringBootVersion.getVersion().startsWith("3.")
            ? "autoconfigure.jdbc"
            : "jdbc.autoconfigure")
        + ".DataSourceAutoConfiguration";
  }

  static HttpResponse<String> call(ConfigurableApplicationContext app, String method, String path)
      throws IOException, InterruptedException {
    return call(app, method, path, "Accept", "*/*");
  }

  static HttpResponse<String> call(
      ConfigurableApplicationContext app, String method, String path, String header, String value)
      throws IOException, InterruptedException {
    String port = app.getEnvironment().getRequiredProperty("local.server.port");
    return HTTP.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header(header, value)
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** Returns the messages of a failure and all its causes. */
  static String messages(Throwable failure) {
    List<String> messages = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      messages.add(cause.getMessage());
    }
    return String.join("\n", messages);
  }

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  static class Everything {}
}
