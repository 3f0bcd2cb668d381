@import dev.doorbuster.Campaign
@import dev.doorbuster.CampaignState
@import gg.jte.Content
@param Visit v
@param Campaign c
@param String tab
@param Content content
@param int refreshMillis = 0
!{String base = Links.campaign(c.id());}
!{boolean ended = c.state() == CampaignState.ENDED;}
!{String title = tab.isEmpty() ? Formats.name(c) : v.t("tab." + tab) + " · " + Formats.name(c);}
@template.layout(v = v, title = title, section = "campaigns", refreshMillis = refreshMillis, charts = refreshMillis > 0 && tab.isEmpty(), content = @`
  <header id="campaign" class="head" data-live>
    <div>
      <div class="headline"><h1>${Formats.name(c)}</h1>@template.state(v = v, state = c.state())@if(c.settings().test())<span id="test" class="tag" title="${v.t("field.test.hint")}">${v.t("test.true")}</span>@endif</div>
      <p class="facts"><span>${v.label("kind", c.settings().kind())}</span><code>${c.id()}</code><span>${c.settings().timeZone().getId()}</span>@template.countdown(v = v, c = c)</p>
    </div>
    @if(v.admin())
      <div class="actions">
        @if(c.state() == CampaignState.PAUSED)
          <a id="resume" class="button primary" href="${base}/resume">@template.icon(name = "resume")${v.t("action.resume")}</a>
        @elseif(!ended)
          <form class="split" method="post" action="${base}/pause">
            @template.csrf(v = v)
            <button id="pause" class="button">@template.icon(name = "pause")${v.t("action.pause")}</button>
            <a id="pause-for" class="button" href="${base}/pause-for" title="${v.t("pause.for")}" aria-label="${v.t("pause.for")}">@template.icon(name = "note")</a>
          </form>
        @endif
        <a id="copy" class="button" href="${Links.with("/console/new", "from", c.id())}">@template.icon(name = "copy")${v.t("action.copy")}</a>
        @template.exportMenu(v = v, id = "export", label = v.t("action.export"), address = base + "/export")
        !{String last = ended ? "delete" : "end";}
        <a id="${last}" class="button risky" href="${base}/${last}">${v.t("action." + last)}</a>
      </div>
    @elseif(v.exports())
      <div class="actions">@template.exportMenu(v = v, id = "export", label = v.t("action.export"), address = base + "/export")</div>
    @endif
  </header>
  @if(!c.codesInDoubt().isEmpty())
    <p id="codes-in-doubt" class="notice bad">${v.t("codes.doubt", v.some(c.codesInDoubt()))}</p>
  @endif
  <nav class="tabs" aria-label="${v.t("nav.campaign")}">
    <a id="tab-overview" href="${base}" aria-current="${tab.isEmpty() ? "page" : null}">${v.t("tab.overview")}</a>
    @for(String name : CampaignPages.tabs(v, c))
      <a id="tab-${name}" href="${base}/${name}" aria-current="${name.equals(tab) ? "page" : null}">${v.t("tab." + name)}</a>
    @endfor
  </nav>
  ${content}
`)
