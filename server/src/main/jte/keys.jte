@import dev.doorbuster.Page
@import dev.doorbuster.access.AccessKey
@import java.time.Instant
@import java.time.ZoneOffset
@param Visit v
@param Page<AccessKey> page
@template.keysLayout(v = v, tab = "keys", content = @`
  <section id="keys" class="card">
    @if(page.items().isEmpty())
      <div class="empty"><span class="tile">@template.icon(name = "keys")</span><h2>${v.t("keys.none")}</h2><p>${v.t("keys.none.about")}</p></div>
    @else
      <table class="cards">
        <thead><tr><th>${v.t("field.name")}</th><th>${v.t("field.role")}</th><th>${v.t("field.campaigns")}</th><th>${v.t("field.expiresAt")}</th><th>${v.t("keys.used")}</th><td></td></tr></thead>
        <tbody>
          @for(AccessKey key : page.items())
            <tr id="key-${key.name()}">
              <th scope="row">
                ${key.name()}
                @if(key.expiresAt() != null && key.expiresAt().isBefore(Instant.now()))<span class="tag">${v.t("state.expired")}</span>@endif
                <small>${Formats.time(key.createdAt(), ZoneOffset.UTC)}@if(key.createdBy() != null) · ${key.createdBy()}@endif</small>
              </th>
              <td data-label="${v.t("field.role")}">${v.label("role", key.role())}@for(var right : key.can())<small>+ ${v.label("right", right)}</small>@endfor</td>
              <td data-label="${v.t("field.campaigns")}">${key.campaigns() == null ? v.t("keys.all") : String.join(", ", key.campaigns())}</td>
              <td class="time" data-label="${v.t("field.expiresAt")}">${Formats.time(key.expiresAt(), ZoneOffset.UTC)}</td>
              <td class="time" data-label="${v.t("keys.used")}">${Formats.time(key.lastUsedAt(), ZoneOffset.UTC)}</td>
              <td class="links"><a class="revoke" href="/console/keys/${key.name()}/revoke">${v.t("keys.revoke")}</a></td>
            </tr>
          @endfor
        </tbody>
      </table>
      <p class="foot">${v.t("keys.times")}</p>
    @endif
    @template.pager(v = v, base = v.path, next = page.next())
  </section>
`)
