@import dev.doorbuster.*
@import java.time.ZoneId
@import java.util.List
@param Visit v
@param Campaign c
@param String action
@param Moment moment = null
@param String user = null
@param Page<Claim> theirs = null
!{ZoneId zone = c.settings().timeZone();}
<section id="moment" class="card">
  <header>
    <div><h2>${v.t("moment")}</h2><small>${v.t(user == null ? "moment.about" : "moment.about.user")}</small></div>
    <form class="filters" action="${action}#moment">
      @if(user != null)<input type="hidden" name="user" value="${user}">@endif
      @template.field(v = v, form = v.query(), name = "at", type = "search", label = v.t("moment.at", zone.getId()), placeholder = Formats.time(c.settings().startsAt() == null ? c.createdAt() : c.settings().startsAt(), zone))
      <button id="look" class="button">${v.t("moment.look")}</button>
    </form>
  </header>
  @if(moment != null && moment.around().isEmpty())
    <p class="empty">${v.t("moment.outside")}</p>
  @elseif(moment != null)
    <table id="seconds" class="cards">
      <thead><tr><th>${v.t("claim.time")}</th><th class="n">${v.t(c, "report.granted")}</th><th class="n">${v.t("report.availableAfter")}</th><th>${v.t("report.refused")}</th></tr></thead>
      <tbody>
        @for(Report.Point point : moment.around())
          <tr class="${point.at().equals(moment.second()) ? "chosen" : null}">
            <th scope="row">${Formats.time(point.at(), zone)}</th>
            <td class="n" data-label="${v.t(c, "report.granted")}">${Formats.number(point.grants())}</td>
            <td class="n" data-label="${v.t("report.availableAfter")}">${Formats.number(point.available())}</td>
            <td data-label="${v.t("report.refused")}">${point.refusals().isEmpty() ? Formats.NOTHING : String.join(v.t("list.comma"), point.refusals().entrySet().stream().map(code -> v.outcome(code.getKey()) + " " + Formats.number(code.getValue())).toList())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
    <dl class="pairs single then">
      <div><dt>${v.t("moment.soldOut")}</dt><dd id="then-sold-out">${moment.soldOut().isEmpty() ? Formats.NOTHING : v.some(moment.soldOut().stream().map(item -> Formats.name(item.item()) + " (" + Formats.time(item.counts().soldOutAt(), zone) + ")").toList())}</dd></div>
      @if(!moment.closed().isEmpty())
        <div><dt>${v.t("moment.closed")}</dt><dd>${v.some(moment.closed().stream().map(Formats::name).toList())}</dd></div>
      @endif
      @if(theirs != null)
        !{List<Claim> had = moment.made(theirs.items());}
        <div id="then-had">
          <dt>${v.t("moment.had", user)}</dt>
          @for(Claim claim : had)
            <dd>${Formats.number(claim.quantity())} × ${Formats.name(c, claim.item())} @template.state(v = v, state = moment.state(claim))</dd>
          @else
            <dd>${v.t("moment.had.nothing")}</dd>
          @endfor
          @if(theirs.next() != null && had.size() == theirs.items().size())<dd>${v.t("moment.had.more")}</dd>@endif
        </div>
      @endif
    </dl>
  @endif
</section>
