package gpucc.sema.overload;

import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import gpucc.sema.template.TemplateContext;
import org.jspecify.annotations.Nullable;

/** The context in which functions can be chosen and values converted. */
public abstract class OverloadContext extends TemplateContext {
  public final Conversions conversions = new Conversions(this);
  public final Values values = new Values(this);
  public final Invocations invocations = new Invocations(this);
  public final Addresses addresses = new Addresses(this);
  public final Deducer deducer = new Deducer(this);
  public final DeductionGuides guides = new DeductionGuides(this);
  public final Initialization initialization = new Initialization(this);
  public final ListInitialization lists = new ListInitialization(this);
  public final VariableInitializers initializers = new VariableInitializers(this);
  public final SpecialMembers specialMembers = new SpecialMembers(this);

  protected OverloadContext(Unit unit, @Nullable OverloadContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
  }

  @Override
  public abstract OverloadContext viewedFrom(@Nullable Scope scope);

  public abstract Extensions extensions();
}
