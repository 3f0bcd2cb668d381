@import java.util.Map
@param Map<String, String> options
@param String chosen
@for(var option : options.entrySet())
  <option value="${option.getKey()}" selected="${option.getKey().equals(chosen)}">${option.getValue()}</option>
@endfor
