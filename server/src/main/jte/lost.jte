@import dev.doorbuster.Campaign
@import java.util.List
@param Visit v
@param List<Campaign> campaigns
@param String next = null
!{boolean sent = !v.form().questions().isEmpty();}
@template.layout(v = v, title = v.t("lost.title"), section = "campaigns", content = @`
  <header class="head"><div><h1>${v.t("lost.title")}</h1><p class="muted">${v.t("lost.about")}</p></div></header>
  @if(campaigns.isEmpty())
    <p class="card empty">${v.t("lost.none")}</p>
  @else
    @template.form(v = v, submit = v.t("action.resume"), back = "/", content = @`
      @for(int i = 0; i < campaigns.size(); i++)
        !{Campaign c = campaigns.get(i);}
        <label class="question">
          <input type="checkbox" name="campaign.${i}" value="${c.id()}" disabled="${!LossPages.resumable(c)}" checked="${LossPages.resumable(c) && (!sent || v.form().has("campaign." + i))}">
          <span><a href="${Links.campaign(c.id())}">${Formats.name(c)}</a> @template.state(v = v, state = c.state())@if(!LossPages.resumable(c)) <small>${v.t("lost.wheel")}</small>@endif</span>
        </label>
      @endfor
      <label class="notice question"><input type="checkbox" name="reinstate" value="true" checked="${!sent || v.form().has("reinstate")}"><span>${v.t("lost.reinstate")}</span></label>
      @template.reasonField(v = v)
    `)
  @endif
  @template.pager(v = v, base = LossPages.LOST, next = next)
`)
