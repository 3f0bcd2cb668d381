@import java.util.LinkedHashMap
@import java.util.Map
@param Visit v
@param String name
@param String key
@param String other
@param String hint = null
<%-- A choice of two, of which the usual one is blank: the library leaves that out. --%>
!{Map<String, String> options = new LinkedHashMap<>(Map.of("", v.t("none." + key)));}
!{options.put(other, v.t(key + "." + other));}
@template.field(v = v, name = name, label = v.t("field." + key), hint = hint, options = options)
