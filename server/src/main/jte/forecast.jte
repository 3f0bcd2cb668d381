@import dev.doorbuster.*
@import java.time.temporal.ChronoUnit
@import java.util.LinkedHashMap
@import java.util.Map
@param Visit v
@param Campaign c
@param ListPage<Forecast> prizes = null
@param Long firstDay = null
@template.campaignLayout(v = v, c = c, tab = "forecast", content = @`
  <form class="filters" action="${v.path}">
    @template.field(v = v, form = v.query(), name = "perDay", mode = "numeric", label = v.t("forecast.perDay"), autofocus = prizes == null)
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
        <thead><tr><th>${v.t("draws.prize")}</th><th class="n">${v.t("field.stock")}</th><th class="n">${v.t("forecast.firstDay")}</th><th>${v.t("forecast.runsOut")}</th></tr></thead>
        <tbody>
          @for(Forecast one : prizes.rows())
            <tr id="prize-${Links.encode(one.prize().id())}">
              <th scope="row">${Formats.name(one.prize())}</th>
              <td class="n" data-label="${v.t("field.stock")}">${Formats.number(one.prize().stock())}</td>
              <td class="n day" data-label="${v.t("forecast.firstDay")}">${Formats.about(one.firstDay())}</td>
              <td class="out" data-label="${v.t("forecast.runsOut")}">
                @if(one.runsOutAt() != null)${Formats.typed(one.runsOutAt().truncatedTo(ChronoUnit.MINUTES), c.settings().timeZone())}
                @elseif(one.left() <= 0)${v.t("outcome.sold_out")}
                @else${v.t(c.settings().endsAt() == null ? "forecast.leftInAYear" : "forecast.left", Formats.about(one.left()))}@endif
              </td>
            </tr>
          @endfor
        </tbody>
      </table>
      @template.listPager(v = v, base = Links.keeping(v.path, v.query(), "perDay", "tier"), list = prizes)
      <p class="foot">${v.t("forecast.about")}</p>
    @endif
  </section>
`)
