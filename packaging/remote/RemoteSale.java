import dev.doorbuster.ClaimRequest;
import dev.doorbuster.Granted;
import dev.doorbuster.ItemSpec;
import dev.doorbuster.Settings;
import dev.doorbuster.client.DoorbusterClient;
import java.util.List;

/** Buys one mug from the server at the given address, with nothing but the client. */
public class RemoteSale {
  public static void main(String[] urls) {
    String key = System.getenv("DOORBUSTER_ADMIN_TOKEN");
    try (DoorbusterClient client = DoorbusterClient.builder().urls(List.of(urls)).key(key).build()) {
      client.create("launch", Settings.sale().build(), List.of(ItemSpec.of("mug", 1)));
      Granted granted = (Granted) client.sale("launch").claim(ClaimRequest.of("ana", "mug", "1"));
      System.out.println(granted.claim().state());
    }
  }
}
