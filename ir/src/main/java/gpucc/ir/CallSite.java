package gpucc.ir;

import java.util.List;

/**
 * The attributes written on a call. Those of a direct callee hold as well.
 *
 * @param parameters may be shorter than the argument list
 */
public record CallSite(Attributes function, Attributes result, List<Attributes> parameters)
    implements Detail {
  public static final CallSite PLAIN = new CallSite(Attributes.NONE, Attributes.NONE, List.of());

  public CallSite {
    parameters = List.copyOf(parameters);
  }

  public Attributes parameter(int index) {
    return index < parameters.size() ? parameters.get(index) : Attributes.NONE;
  }
}
