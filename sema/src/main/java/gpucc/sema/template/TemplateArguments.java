package gpucc.sema.template;

import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.TemplateArgument;
import gpucc.frontend.ast.TemplateParameter;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import gpucc.sema.lookup.Lookup;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.DependentType;
import gpucc.sema.model.Entity;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.MemberPointerType;
import gpucc.sema.model.PointerType;
import gpucc.sema.model.Template;
import gpucc.sema.model.TemplateArg;
import gpucc.sema.model.Term;
import gpucc.sema.model.Type;
import gpucc.sema.model.Variable;
import gpucc.sema.scope.Dependent;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.SourceTemplate;
import gpucc.sema.scope.Trees;
import gpucc.sema.scope.Untyped;
import gpucc.sema.scope.Written;
import gpucc.sema.scope.WrittenArgument;
import gpucc.sema.tree.Category;
import gpucc.sema.tree.Operand;
import gpucc.sema.tree.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Analyses written template arguments and fits them to a template's parameters. */
public final class TemplateArguments {
  private final TemplateContext sema;

  TemplateArguments(TemplateContext sema) {
    this.sema = sema;
  }

  /** Analyses a list of arguments, expanding its packs. */
  public List<WrittenArgument> analyse(List<? extends TemplateArgument> syntax, Scope scope) {
    List<WrittenArgument> written = new ArrayList<>(syntax.size());
    for (TemplateArgument argument : syntax) {
      TemplateArgument pattern =
          argument instanceof TypeExpr.PackExpansion type
              ? type.pattern()
              : argument instanceof Expr.PackExpansion value ? value.pattern() : null;
      if (pattern == null) {
        written.add(analyseOne(argument, scope));
        continue;
      }
      written.addAll(
          Packs.expand(
              scope,
              argument.span(),
              element -> {
                WrittenArgument one = analyseOne(pattern, element);
                if (!Packs.staysExpansion(element)) return one;
                TemplateArg known =
                    one instanceof WrittenArgument.Known(_, TemplateArg value)
                        ? value
                        : new TemplateArg.Opaque(sema.terms.of(pattern, element));
                return new WrittenArgument.Known(one.span(), new TemplateArg.Expansion(known));
              }));
    }
    return written;
  }

  /**
   * The same for a template's arguments. Where it takes a function, a name that nothing declares
   * can only be one from the host's headers, such as {@code cudaFree}.
   */
  List<WrittenArgument> analyseFor(
      @Nullable SourceTemplate template, List<TemplateArgument> syntax, Scope scope) {
    try {
      return analyse(syntax, scope);
    } catch (SemanticError error) {
      if (template == null || !error.isHard()) throw error;
      boolean isDeclared = false;
      for (int i = 0; i < Math.min(syntax.size(), template.parameters().size()); i++) {
        TemplateArgument argument =
            syntax.get(i) instanceof Expr.Unary address ? address.operand() : syntax.get(i);
        if (argument instanceof Expr.Id(_, Name name)
            && name.qualifiers().isEmpty()
            && template.parameters().get(i) instanceof TemplateParameter.Value parameter
            && sema.lookup.find(null, name.last(), scope, Lookup.Want.ANY).isEmpty()
            && Trees.decayed(parameterType(parameter, template.header().pattern()).nonReference())
                instanceof PointerType(FunctionType type)
            && !Patterns.isDependent(type)) {
          sema.standIns.declareFunction(name, type);
          isDeclared = true;
        }
      }
      if (!isDeclared) throw error;
      return analyse(syntax, scope);
    }
  }

  public WrittenArgument analyseOne(TemplateArgument syntax, Scope scope) {
    Span span = syntax.span();
    try {
      Name name =
          syntax instanceof TypeExpr.Named named
              ? named.name()
              : syntax instanceof Expr.Id id ? id.name() : null;
      if (name != null
          && name.last() instanceof Name.Identifier part
          && part.arguments() == null
          && !Written.isFunctionName(part.text())) {
        Meaning qualifier = sema.lookup.qualifier(name, scope);
        if (!(qualifier instanceof TemplateArg)) {
          Meaning meaning = sema.lookup.require(qualifier, part, scope, Lookup.Want.ANY).getFirst();
          Type type = Lookup.typeOf(meaning);
          if (type != null) return new WrittenArgument.Known(span, new TemplateArg.OfType(type));
          if (meaning instanceof TemplateArg bound
              && (Patterns.isDependent(bound) || bound instanceof TemplateArg.OfTemplate)) {
            return new WrittenArgument.Known(span, bound);
          }
          if (meaning instanceof Template template && !Lookup.isFunction(template)) {
            return new WrittenArgument.Known(span, new TemplateArg.OfTemplate(template));
          }
          if (syntax instanceof TypeExpr && qualifier == null) {
            return analyseOne(new Expr.Id(span, name), scope);
          }
        }
      }
      if (syntax instanceof TypeExpr type) {
        return new WrittenArgument.Known(
            span, new TemplateArg.OfType(sema.types.pattern(type, scope)));
      }
      Operand value = sema.reader().operand((Expr) syntax, scope.unevaluated());
      return value instanceof Untyped.TypeName(_, Type type)
          ? new WrittenArgument.Known(span, new TemplateArg.OfType(type))
          : new WrittenArgument.Expression(span, value);
    } catch (Dependent dependent) {
      return new WrittenArgument.Known(span, new TemplateArg.Opaque(sema.terms.of(syntax, scope)));
    }
  }

  /** Evaluates arguments whose parameters are unknown. */
  List<TemplateArg> withoutParameters(List<WrittenArgument> written) {
    List<TemplateArg> arguments = new ArrayList<>();
    for (WrittenArgument argument : written) {
      arguments.add(
          argument instanceof WrittenArgument.Known(_, TemplateArg known)
              ? known
              : value(DependentType.Placeholder.AUTO, argument));
    }
    return arguments;
  }

  /**
   * Gives one argument for each parameter, with defaults filled in and packs gathered; or null if a
   * pattern's expansion leaves it open which argument belongs to which parameter.
   */
  @Nullable List<TemplateArg> fit(
      SourceTemplate template, List<WrittenArgument> written, Span span) {
    List<TemplateParameter> parameters = template.parameters();
    List<TemplateArg> arguments = new ArrayList<>(parameters.size());
    int next = 0;
    for (TemplateParameter parameter : parameters) {
      if (parameter.isPack()) {
        List<TemplateArg> elements = new ArrayList<>();
        while (next < written.size()) {
          elements.add(convert(template.header(), arguments, written.get(next++)));
        }
        arguments.add(new TemplateArg.Pack(elements));
      } else if (next < written.size()) {
        if (written.get(next) instanceof WrittenArgument.Known(_, TemplateArg.Expansion _)) {
          return null;
        }
        arguments.add(convert(template.header(), arguments, written.get(next++)));
      } else {
        TemplateArg fallback = defaultArgument(template.headers, arguments);
        if (fallback == null) throw Problem.TEMPLATE_ARGUMENT_COUNT.at(span, "few", template);
        arguments.add(fallback);
      }
    }
    if (next < written.size()) {
      if (written.get(next) instanceof WrittenArgument.Known(_, TemplateArg.Expansion _)) {
        return null;
      }
      throw Problem.TEMPLATE_ARGUMENT_COUNT.at(span, "many", template);
    }
    return arguments;
  }

  /** The default of the parameter that follows {@code earlier}, or null. */
  @Nullable TemplateArg defaultArgument(List<Header> headers, List<TemplateArg> earlier) {
    for (Header header : headers) {
      TemplateArgument syntax = header.parameters().get(earlier.size()).defaultValue();
      if (syntax == null) continue;
      Scope scope = header.bind(earlier);
      return sema.viewedFrom(scope)
          .templateArguments
          .convert(header, earlier, analyseOne(syntax, scope));
    }
    return null;
  }

  /** Converts an argument for the parameter that follows {@code earlier}. */
  public TemplateArg convert(Header header, List<TemplateArg> earlier, WrittenArgument written) {
    TemplateArg known =
        written instanceof WrittenArgument.Known(_, TemplateArg argument) ? argument : null;
    if (known instanceof TemplateArg.Expansion
        || known instanceof TemplateArg.Opaque
        || known instanceof TemplateArg.Parameter) {
      return known;
    }
    return switch (header.parameters().get(earlier.size())) {
      case TemplateParameter.Type _ -> {
        if (known instanceof TemplateArg.OfType) yield known;
        throw Problem.TEMPLATE_ARGUMENT_KIND.at(written.span(), "a type");
      }
      case TemplateParameter.Template _ -> {
        if (known instanceof TemplateArg.OfTemplate) yield known;
        if (known instanceof TemplateArg.OfType(ClassType type) && type.template != null) {
          yield new TemplateArg.OfTemplate(type.template);
        }
        throw Problem.TEMPLATE_ARGUMENT_KIND.at(written.span(), "a template");
      }
      case TemplateParameter.Value parameter -> {
        if (known instanceof TemplateArg.OfType(DependentType type)) {
          yield new TemplateArg.Opaque(new Term.Argument(known));
        }
        if (known instanceof TemplateArg.OfType || known instanceof TemplateArg.OfTemplate) {
          throw Problem.TEMPLATE_ARGUMENT_KIND.at(written.span(), "an expression");
        }
        Type type = parameterType(parameter, header.bind(earlier));
        if (Patterns.isDependent(type)
            && written instanceof WrittenArgument.Expression(_, Untyped.Overloads overloads)) {
          yield new TemplateArg.Opaque(new Term.Unresolved(null, overloads.name(), null));
        }
        yield value(Patterns.isDependent(type) ? DependentType.Placeholder.AUTO : type, written);
      }
    };
  }

  public Type parameterType(TemplateParameter.Value parameter, Scope bound) {
    if (parameter.type() instanceof TypeExpr.Named(_, Name name)
        && name.last().arguments() == null
        && sema.unit.isCxx20()
        && !(sema.lookup.qualifier(name, bound) instanceof TemplateArg)
        && sema.lookup.require(name, bound, Lookup.Want.TYPE).getFirst()
            instanceof Template template) {
      return new DependentType.Deduced(template);
    }
    Type type = sema.types.pattern(parameter.type(), bound);
    return type.isReference() ? type : Trees.decayed(type);
  }

  private TemplateArg value(Type parameter, WrittenArgument written) {
    Span span = written.span();
    Operand operand;
    if (written instanceof WrittenArgument.Known(_, TemplateArg known)) {
      Type own = Objects.requireNonNull(typeOf(known));
      if (own.equals(parameter)) return known;
      operand =
          known instanceof TemplateArg.Address(_, SourceFunction function)
              ? sema.converter().refer(function, !own.isReference(), span)
              : expression(known, span);
    } else {
      operand = ((WrittenArgument.Expression) written).value();
    }
    Type type =
        Patterns.hasPlaceholder(parameter)
            ? sema.converter().deduceAuto(parameter, operand).unqualified()
            : parameter;
    if (type.isIntegerOrEnum() && operand instanceof Typed typed && typed.type().isFloating()) {
      throw Problem.NO_CONVERSION.at(span, typed.type(), type);
    }
    Typed value = sema.converter().withoutNarrowing(type, operand);
    if (type.isIntegerOrEnum()) {
      return new TemplateArg.Value(type, sema.constants.integer(value, "a template argument"));
    }
    if (sema.unit.isCxx20() && (type.isClass() || type.isFloating())) {
      return sema.structural.of(type, sema.constants.evaluate(value, "a template argument"), span);
    }
    if (!type.isReference() && (!type.isScalar() || type.isFloating())) {
      throw Problem.TEMPLATE_PARAMETER_TYPE.at(span, type);
    }
    if (value instanceof Typed.BaseCast cast && type instanceof MemberPointerType) {
      throw Problem.NO_CONVERSION.at(span, cast.operand().type(), type);
    }
    Entity entity = sema.constants.addressee(value);
    return entity == null ? new TemplateArg.Value(type, 0) : new TemplateArg.Address(type, entity);
  }

  private static @Nullable Type typeOf(@Nullable TemplateArg argument) {
    return switch (argument) {
      case TemplateArg.Value it -> it.type();
      case TemplateArg.Address it -> it.type();
      case TemplateArg.Compound it -> it.type();
      case null, default -> null;
    };
  }

  /** The expression that a value parameter stands for. */
  public Typed expression(TemplateArg argument, Span span) {
    if (argument instanceof TemplateArg.Compound object) {
      return Trees.reference(sema.structural.object(object, span), span);
    }
    if (argument instanceof TemplateArg.Value(Type type, long bits) && type.isFloating()) {
      return new Typed.FloatConstant(span, type, Double.longBitsToDouble(bits));
    }
    if (argument instanceof TemplateArg.Value(Type type, long value)
        && !Patterns.isDependent(type)) {
      return type.isIntegerOrEnum()
          ? new Typed.IntegerConstant(span, type, value)
          : new Typed.Zero(span, type);
    }
    if (!(argument instanceof TemplateArg.Address(Type type, Entity entity))) throw new Dependent();
    if (type instanceof MemberPointerType) return new Typed.MemberPointer(span, type, entity);
    Typed lvalue =
        entity instanceof Function function
            ? new Typed.FunctionRef(span, function.type, function)
            : Trees.reference((Variable) entity, span);
    return type.isReference()
        ? Trees.retype(lvalue, type.nonReference(), Category.LVALUE)
        : new Typed.AddressOf(span, type, lvalue);
  }

  /** Fills in defaults, and converts deduced values to their parameters' types. */
  public List<TemplateArg> finish(List<Header> headers, Deduction deduction, Span span) {
    Header header = headers.getFirst();
    deduceFromValues(header, deduction);
    List<TemplateArg> arguments = new ArrayList<>(deduction.found.length);
    for (TemplateParameter parameter : header.parameters()) {
      TemplateArg found = deduction.found[arguments.size()];
      if (found == null) {
        found =
            parameter.isPack()
                ? new TemplateArg.Pack(List.of())
                : defaultArgument(headers, arguments);
        if (found == null) {
          throw Problem.NOTE_NOT_DEDUCED.at(span, Objects.requireNonNullElse(parameter.name(), ""));
        }
      } else if (found instanceof TemplateArg.Pack(var elements)) {
        List<TemplateArg> converted = new ArrayList<>(elements.size());
        for (TemplateArg element : elements) {
          converted.add(convert(header, arguments, new WrittenArgument.Known(span, element)));
        }
        found = new TemplateArg.Pack(converted);
      } else {
        TemplateArg converted = convert(header, arguments, new WrittenArgument.Known(span, found));
        int index = arguments.size();
        if (deduction.exactlyTyped.get(index)
            && !deduction.explicit.get(index)
            && found instanceof TemplateArg.Value(Type own, _)
            && !found.equals(converted)) {
          throw Problem.NOTE_VALUE_TYPE.at(
              span, Objects.requireNonNullElse(parameter.name(), ""), own);
        }
        found = converted;
      }
      if (found instanceof TemplateArg.Pack(var elements)
          && elements.isEmpty()
          && parameter instanceof TemplateParameter.Value value) {
        // The idiom enable_if_t<C, int>... relies on the type being formed.
        parameterType(value, header.bind(arguments));
      }
      arguments.add(found);
    }
    return arguments;
  }

  /** Finds the {@code T} of {@code template <class T, T value>} from the value's type. */
  private void deduceFromValues(Header header, Deduction deduction) {
    boolean anyMissing = false;
    for (int i = 0; i < deduction.found.length; i++) {
      TemplateArg found = deduction.found[i];
      Type type = typeOf(found);
      if (anyMissing
          && type != null
          && header.parameters().get(i) instanceof TemplateParameter.Value parameter) {
        deduction.match(parameterType(parameter, header.pattern()), type, false);
      }
      anyMissing |= found == null;
    }
  }
}
