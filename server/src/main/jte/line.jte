@import dev.doorbuster.*
@import java.time.Instant
@param Visit v
@param Campaign c
@param Page<Entry> entries = null
!{Raffle raffle = c.settings().raffle();}
!{String base = Links.campaign(c.id());}
@template.campaignLayout(v = v, c = c, tab = "line", refreshMillis = 2 * CampaignPages.refreshMillis(java.util.List.of(c)), content = @`
  @if(raffle != null)
    !{String stage = c.seed() != null ? "drawn" : c.state() == CampaignState.ENDED ? "abandoned" : raffle.closesAt().isAfter(Instant.now()) ? "open" : "closed";}
    <section id="raffle" class="card" data-live>
      <header>
        <div class="headline"><h2>${v.t("raffle")}</h2><span class="state ${stage.equals("closed") ? "waiting" : stage.equals("abandoned") ? "ended" : "open"}">${v.t("raffle." + stage)}</span></div>
        @if(v.exports() && c.seed() != null)
          <a id="proof" class="button" href="${base}/proof">@template.icon(name = "download")${v.t("proof.download")}</a>
        @elseif(v.admin() && LinePages.drawIsDue(c))
          <a id="draw" class="button primary" href="${base}/raffle">${v.t("raffle.draw")}</a>
        @endif
      </header>
      <dl class="pairs single">
        <div><dt>${v.t("field.raffle.closesAt")}</dt><dd>${Formats.time(raffle.closesAt(), c.settings().timeZone())}</dd></div>
        <div><dt>${v.t("field.raffle.source")}</dt><dd>${raffle.source() == null ? v.t("none.raffle.source") : raffle.source()}</dd></div>
        <div><dt>${v.t("proof.commitment")}</dt><dd><code id="commitment">${c.commitment()}</code></dd></div>
        @if(c.entriesHash() != null)<div><dt>${v.t("raffle.hash")}</dt><dd><code>${c.entriesHash()}</code></dd></div>@endif
        @if(c.seed() != null)
          @if(raffle.source() != null)<div><dt>${v.t("field.randomness")}</dt><dd><code id="randomness">${c.randomness()}</code></dd></div>@endif
          <div><dt>${v.t("proof.seed")}</dt><dd><code id="seed">${c.seed()}</code></dd></div>
        @endif
      </dl>
      <p class="foot">${v.t("raffle.about")}</p>
    </section>
  @endif
  <form class="filters" role="search" action="${v.path}">
    @template.field(v = v, form = v.query(), name = "user", type = "search", label = v.t("claim.user"), placeholder = v.t("users.exact"))
    @template.field(v = v, form = v.query(), name = "item", type = "search", label = v.t("claim.item"), placeholder = v.t("field.id"))
    @template.field(v = v, form = v.query(), name = "state", label = v.t("claim.state"), options = v.optionsOrAny("state", EntryState.values()))
    <button id="find" class="button">@template.icon(name = "search")${v.t("action.search")}</button>
  </form>
  @if(entries != null)
    <section id="entries" class="card" data-live>
      <header>
        <div><h2>${v.t("entries")}</h2><small>${v.t("items.waiting", c.items().stream().mapToLong(Item::waiting).sum())} · ${v.t("entries.order", c.settings().timeZone().getId())}</small></div>
        @if(v.exports())
          <div class="actions">@template.exportMenu(v = v, id = "export-entries", label = v.t("export.found"), address = Links.keeping(base + "/export-entries", v.query(), "user", "item", "state"))</div>
        @endif
      </header>
      @if(entries.items().isEmpty())
        <p class="empty">${v.t(entries.next() == null ? "entries.none" : "claims.noneHere")}</p>
      @else
        @template.entryTable(v = v, c = c, entries = entries.items())
      @endif
      @template.pager(v = v, base = Links.keeping(v.path, v.query(), "user", "item", "state"), next = entries.next())
    </section>
  @endif
`)
