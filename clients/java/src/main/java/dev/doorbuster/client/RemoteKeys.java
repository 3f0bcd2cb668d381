package dev.doorbuster.client;

import dev.doorbuster.Inputs;
import dev.doorbuster.Note;
import dev.doorbuster.Page;
import dev.doorbuster.Query;
import dev.doorbuster.access.AccessKey;
import dev.doorbuster.access.IssuedKey;
import dev.doorbuster.access.KeySpec;
import dev.doorbuster.access.Keys;
import dev.doorbuster.access.LogEntry;
import dev.doorbuster.client.Call.Kind;
import dev.doorbuster.internal.json.JsonInput;

/** The routes of keys and of the log. */
record RemoteKeys(Transport transport) implements Keys {
  @Override
  public IssuedKey create(KeySpec spec, Note note) {
    return Records.read(
        IssuedKey.class,
        transport.read(
            new Call("POST", Kind.ONCE, "/v1/keys")
                .with("name", spec.name())
                .with("role", spec.role())
                .with("can", spec.can())
                .with("campaigns", spec.campaigns())
                .with("expiresAt", spec.expiresAt())
                .with(note)));
  }

  @Override
  public Page<AccessKey> list(Query query) {
    JsonInput json = transport.read(Call.get("/v1/keys").page(query, AccessKey.class));
    return Records.page(Records.list(AccessKey.class, json, "keys"), json);
  }

  @Override
  public void revoke(String name, Note note) {
    String path = "/v1/keys/" + Inputs.id("name", name);
    transport.read(new Call("DELETE", Kind.REPEATABLE, path).with(note));
  }

  @Override
  public Page<LogEntry> log(Query query) {
    JsonInput json = transport.read(Call.get("/v1/log").page(query, LogEntry.class));
    return Records.page(Records.list(LogEntry.class, json, "entries"), json);
  }
}
