@import dev.doorbuster.Backlog
@import dev.doorbuster.Receivers
@import dev.doorbuster.Status
@import java.util.List
@param Visit v
@param List<Backlog> backlogs = null
@template.layout(v = v, title = v.t("nav.system"), section = "system", refreshMillis = 2_000, content = @`
  <header class="head"><div><h1>${v.t("nav.system")}</h1><p class="muted">${v.t("system.about")}</p></div></header>
  <div id="parts" class="parts" data-live>
    <div class="grid">
      <section class="card part">
        !{String ledger = SystemPages.health(v.status);}
        <header><h2>${v.t("system.ledger")}</h2><span id="ledger" class="state ${ledger}">${v.t("health." + ledger)}</span></header>
        <dl class="pairs">
          <div><dt>${v.t("system.dialect")}</dt><dd><code>${v.status.dialect()}</code></dd></div>
          @if(v.status.synchronous() != null)
            <div><dt>${v.t("system.replication")}</dt><dd id="replication">${v.t("system.replication." + v.status.synchronous())}</dd></div>
          @endif
          <div><dt>${v.t("system.waiting")}</dt><dd>${Formats.number(v.status.waiting())}</dd></div>
        </dl>
        <p class="foot">${v.t("system.ledger.about")}</p>
      </section>
      <section class="card part">
        <header><h2>Redis</h2><span id="redis" class="state ${Formats.word(v.status.redis())}">${v.label("health", v.status.redis())}</span></header>
        <dl class="pairs">
          <div><dt>${v.t("system.limits")}</dt><dd>${v.t(v.status.redis() == Status.Redis.UP ? "system.limits.shared" : "system.limits.alone")}</dd></div>
        </dl>
        <p class="foot">${v.status.redis() == Status.Redis.DOWN && !v.status.ledgerUp() ? v.t("banner.redis.too") : v.label("system.redis", v.status.redis())}</p>
      </section>
    </div>
    @template.nodes(v = v)
    <section id="delivery" class="card">
      <header><div><h2>${v.t("delivery")}</h2><p class="muted">${v.t("delivery.about")}</p></div></header>
      @if(backlogs == null || backlogs.isEmpty())
        <p class="empty">${v.t(backlogs == null ? "delivery.unknown" : "delivery.none")}</p>
      @else
        <table class="cards">
          <thead><tr><th>${v.t("field.name")}</th><th>${v.t("claim.state")}</th><th class="n">${v.t("delivery.events")}</th><th class="n">${v.t("delivery.age")}</th><th>${v.t("delivery.campaign")}</th><td></td></tr></thead>
          <tbody>
            @for(Backlog backlog : backlogs)
              !{boolean pulled = Receivers.PULL.equals(backlog.receiver());}
              <tr>
                <th scope="row">
                  ${backlog.subscription()}
                  @if(backlog.receiver() != null)<small>${pulled ? v.t("delivery.pulled") : backlog.receiver().equals(Receivers.HANDLER) ? v.t("delivery.handler") : backlog.receiver()}</small>@endif
                  @if(backlog.types() != null)<small>${v.t("history.pair", v.t("delivery.types"), v.some(backlog.types()))}</small>@endif
                  @if(backlog.campaigns() != null)<small>${v.t("history.pair", v.t("field.campaigns"), v.some(backlog.campaigns()))}</small>@endif
                  @if(backlog.otherReceiver() != null)<small class="error">${v.t("delivery.other", backlog.otherReceiver())}</small>@endif
                  @if(backlog.lastError() != null)<small class="error">${v.t("delivery.error", Formats.time(backlog.lastErrorAt(), java.time.ZoneOffset.UTC), backlog.lastError())}</small>@endif
                </th>
                <td data-label="${v.t("claim.state")}">
                  @if(!backlog.attended())<span class="state down">${v.t(pulled ? "delivery.unpulled" : "delivery.unattended")}</span>
                  @elseif(backlog.lastError() != null)<span class="state down">${v.t("delivery.failing")}</span>
                  @elseif(backlog.age().compareTo(SystemPages.LATE) > 0)<span class="state paused">${v.t("delivery.late")}</span>
                  @else<span class="state up">${v.t("delivery.fine")}</span>@endif
                </td>
                <td class="n lag" data-label="${v.t("delivery.events")}">${Formats.number(backlog.events())}</td>
                <td class="n" data-label="${v.t("delivery.age")}">${backlog.events() == 0 ? Formats.NOTHING : Formats.countdown(backlog.age(), v.t("countdown.days"))}</td>
                <td data-label="${v.t("delivery.campaign")}">@if(backlog.campaign() == null)${Formats.NOTHING}@else<a href="${Links.campaign(backlog.campaign())}">${backlog.campaign()}</a>@endif</td>
                <td class="links">
                  !{String base = "/console/subscriptions/" + backlog.subscription();}
                  @if(v.admin() && backlog.otherReceiver() != null)<a class="move" href="${Links.with(base + "/move", "to", backlog.otherReceiver())}">${v.t("delivery.move")}</a>@endif
                  @if(v.admin() && (pulled || !backlog.attended()))<a href="${base}/remove">${v.t("action.delete")}</a>@endif
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </section>
  </div>
`)
