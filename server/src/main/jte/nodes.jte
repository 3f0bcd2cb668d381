@import dev.doorbuster.Status
@import java.time.ZoneOffset
@param Visit v
@if(!v.status.nodes().isEmpty())
  <section id="nodes" class="card">
    <header>
      <div><h2>${v.t("nodes")}</h2><p class="muted">${v.t("nodes.about")}</p></div>
      @if(v.admin() && LossPages.canGiveUp(v.status))<a id="give-up" class="button danger" href="/console/system/give-up">${v.t("giveUp")}</a>@endif
    </header>
    <table class="cards">
      <thead><tr><th>${v.t("field.name")}</th><th>${v.t("claim.state")}</th><th>${v.t("nodes.seen")}</th></tr></thead>
      <tbody>
        @for(Status.Node node : v.status.nodes())
          <tr>
            <th scope="row"><code>${node.name()}</code></th>
            <td data-label="${v.t("claim.state")}"><span class="state ${node.reported() ? "up" : "down"}">${v.t("nodes.reported." + node.reported())}</span></td>
            <td data-label="${v.t("nodes.seen")}">${node.lastSeenAt() == null ? Formats.NOTHING : Formats.time(node.lastSeenAt(), ZoneOffset.UTC)}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </section>
@endif
@if(!v.status.incidents().isEmpty())
  <section id="incidents" class="card">
    <header><h2>${v.t("incidents")}</h2>@if(v.admin())<a href="${LossPages.LOST}">${v.t("lost.title")}</a>@endif</header>
    <table class="cards">
      <thead><tr><th>${v.t("incidents.at")}</th><th>${v.t("incidents.cause")}</th><th>${v.t("incidents.ended")}</th><th class="n">${v.t("incidents.putBack")}</th><th class="n">${v.t("incidents.gaps")}</th></tr></thead>
      <tbody>
        @for(Status.Incident incident : v.status.incidents())
          <tr>
            <th scope="row">${Formats.time(incident.at(), ZoneOffset.UTC)}</th>
            <td data-label="${v.t("incidents.cause")}">
              ${v.label("incident", incident.cause())}
              @if(!incident.givenUp().isEmpty())<small class="error">${v.t("incidents.givenUp", v.some(incident.givenUp()))}</small>@endif
            </td>
            <td data-label="${v.t("incidents.ended")}">${incident.endedAt() == null ? Formats.NOTHING : Formats.time(incident.endedAt(), ZoneOffset.UTC)}</td>
            <td class="n" data-label="${v.t("incidents.putBack")}">${Formats.number(incident.changesPutBack())}</td>
            <td class="n" data-label="${v.t("incidents.gaps")}">${Formats.number(incident.campaignsWithGaps())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  </section>
@endif
