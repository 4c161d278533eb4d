package gpucc.sema.scope;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A template with its declarations and the specializations made so far. */
public final class SourceTemplate extends Template {
  private final Context sema;

  /** The first one gives the parameters; any may give defaults, and one the definition. */
  public final List<Header> headers = new ArrayList<>(1);

  public final List<Partial> partials = new ArrayList<>(0);
  public final List<Header> deductionGuides = new ArrayList<>(0);
  public final Map<List<TemplateArg>, Entity> specializations = new HashMap<>();

  /** For a concept, the answers so far. */
  public final Map<List<TemplateArg>, Boolean> satisfactions = new HashMap<>(0);

  /** Where the name is declared, and more declarations of it may be waiting. */
  public final Scope home;

  public Function.Target target = Function.Target.HOST;
  public boolean hasOutOfLineParts;

  private @Nullable FunctionType pattern;
  private boolean isFormingPattern;

  /** A partial specialization, whose {@code arguments} are a pattern over its own parameters. */
  public record Partial(Header header, List<TemplateArg> arguments) {}

  public SourceTemplate(
      Context sema, Kind kind, String name, Entity parent, Scope home, Header header) {
    super(kind, name, parent, header.declaration().span());
    this.sema = sema.viewedFrom(null);
    this.home = home;
    headers.add(header);
  }

  public Header header() {
    return headers.getFirst();
  }

  public List<TemplateParameter> parameters() {
    return header().parameters();
  }

  public Decl.Function function() {
    return (Decl.Function) header().declaration();
  }

  @Override
  public FunctionType pattern() {
    if (pattern != null) return pattern;
    if (isFormingPattern) throw Problem.NOTE_NEEDS_ITSELF.at(span);
    isFormingPattern = true;
    try {
      pattern = sema.definitions.patternOf(header(), parent);
    } finally {
      isFormingPattern = false;
    }
    return pattern;
  }

  /** Reads the declarations of this name that are still waiting: specializations, definitions. */
  public void readAllDeclarations() {
    home.find(name, Scope.EVERYWHERE);
  }

  @Override
  public int packIndex() {
    for (int i = 0; i < parameters().size(); i++) {
      if (parameters().get(i).isPack()) return i;
    }
    return -1;
  }
}
