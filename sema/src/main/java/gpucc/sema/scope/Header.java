package gpucc.sema.scope;

import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.TemplateArg;
import java.util.ArrayList;
import java.util.List;

/** One declaration of a template or of a partial specialization: its parameters and its syntax. */
public record Header(List<TemplateParameter> parameters, Decl declaration, Scope scope) {
  /** A scope in which the first parameters stand for {@code arguments}. */
  public Scope bind(List<TemplateArg> arguments) {
    Scope bound = bind(parameters, arguments, scope);
    bound.header = this;
    return bound;
  }

  public static Scope bind(
      List<TemplateParameter> parameters, List<TemplateArg> arguments, Scope outer) {
    Scope bound = outer.child(Scope.Kind.PARAMETERS);
    bound.isTemplated = true;
    bound.isSubstitution = true;
    for (int i = 0; i < arguments.size(); i++) bindOne(bound, parameters.get(i), arguments.get(i));
    if (outer.memberDeclarer != null) outer.memberDeclarer.accept(bound);
    return bound;
  }

  private static void bindOne(Scope bound, TemplateParameter parameter, TemplateArg argument) {
    String name = parameter.name();
    if (name != null) bound.add(name, argument);
    bound.isPattern |= Patterns.isDependent(argument);
  }

  /** A scope in which the parameters stand for themselves. */
  public Scope pattern() {
    return bind(placeholders(parameters));
  }

  public static List<TemplateArg> placeholders(List<TemplateParameter> parameters) {
    List<TemplateArg> arguments = new ArrayList<>();
    for (TemplateParameter parameter : parameters) {
      int index = arguments.size();
      TemplateArg argument =
          parameter instanceof TemplateParameter.Type
              ? new TemplateArg.OfType(new DependentType.Parameter(index, parameter.isPack()))
              : new TemplateArg.Parameter(index, parameter.isPack());
      arguments.add(
          parameter.isPack()
              ? new TemplateArg.Pack(List.of(new TemplateArg.Expansion(argument)))
              : argument);
    }
    return arguments;
  }
}
