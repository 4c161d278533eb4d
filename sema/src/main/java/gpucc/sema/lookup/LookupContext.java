package gpucc.sema.lookup;

import gpucc.sema.scope.Context;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.Unit;
import org.jspecify.annotations.Nullable;

/** The context in which names can be looked up. */
public abstract class LookupContext extends Context {
  public final Lookup lookup = new Lookup(this);
  public final Accessibility access = new Accessibility(this);

  // These keep state, so every viewpoint has those of the root.
  public final StandIns standIns;

  protected LookupContext(Unit unit, @Nullable LookupContext root, @Nullable Scope viewer) {
    super(unit, root, viewer);
    standIns = root == null ? new StandIns(this) : root.standIns;
  }

  @Override
  public abstract LookupContext viewedFrom(@Nullable Scope scope);
}
