@import dev.doorbuster.*
@import java.util.LinkedHashMap
@import java.util.List
@import java.util.Map
@param Visit v
@param Campaign c
@param ListPage<Forecast> prizes = null
@param String firstDay = null
!{String left = c.settings().endsAt() == null ? "forecast.leftInAYear" : "forecast.left";}
@template.campaignLayout(v = v, c = c, tab = "forecast", content = @`
  <form class="filters" action="${v.path}">
    @template.field(v = v, form = v.query(), name = "perDay", mode = "numeric", label = v.t("forecast.perDay"), autofocus = prizes == null)
    @template.field(v = v, form = v.query(), name = "perUser", mode = "numeric", label = v.t("forecast.perUser"))
    @if(!c.settings().tiers().isEmpty())
      !{Map<String, String> tiers = new LinkedHashMap<>(Map.of("", v.t("none")));}
      !{c.settings().tiers().forEach(tier -> tiers.put(tier, tier));}
      @template.field(v = v, form = v.query(), name = "tier", label = v.t("forecast.tier"), options = tiers)
    @endif
    <button id="find" class="button primary">${v.t("forecast.run")}</button>
  </form>
  <section id="forecast" class="card">
    @if(prizes == null)
      <p class="empty">${v.t("forecast.empty")}</p>
    @else
      <header><h2>${v.t("forecast.day", firstDay)}</h2></header>
      <table class="cards">
        <thead><tr><th>${v.t("draws.prize")}</th><th class="n">${v.t("field.stock")}</th><th class="n">${v.t("forecast.firstDay")}</th><th class="n">${v.t(left)}</th><th>${v.t("forecast.runsOut")}</th></tr></thead>
        <tbody>
          @for(Forecast one : prizes.rows())
            <tr id="prize-${Links.encode(one.prize().id())}">
              <th scope="row">${Formats.name(one.prize())}</th>
              <td class="n" data-label="${v.t("field.stock")}">${Formats.number(one.prize().stock())}</td>
              <td class="n day" data-label="${v.t("forecast.firstDay")}">${Spread.firstDay(List.of(one))}</td>
              <td class="n left" data-label="${v.t(left)}">${Spread.left(one)}</td>
              <td class="out" data-label="${v.t("forecast.runsOut")}">${Spread.runsOut(v, one, c.settings().timeZone())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
      @template.listPager(v = v, base = Links.keeping(v.path, v.query(), "perDay", "perUser", "tier"), list = prizes)
      <p class="foot">${v.t("forecast.about")}</p>
    @endif
  </section>
`)
