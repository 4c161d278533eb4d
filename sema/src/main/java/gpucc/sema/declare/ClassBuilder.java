package gpucc.sema.declare;

import gpucc.frontend.ast.Access;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Initializer;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.ast.TypeSyntax;
import gpucc.frontend.lex.Token;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.source.Span;
import gpucc.sema.abi.Layouts;
import gpucc.sema.expression.OpenCl;
import gpucc.sema.model.ArrayType;
import gpucc.sema.model.ClassType;
import gpucc.sema.model.Field;
import gpucc.sema.model.Function;
import gpucc.sema.model.FunctionType;
import gpucc.sema.model.Meaning;
import gpucc.sema.model.Primitive;
import gpucc.sema.model.Type;
import gpucc.sema.overload.SpecialMembers;
import gpucc.sema.scope.Classes;
import gpucc.sema.scope.Header;
import gpucc.sema.scope.Meanings;
import gpucc.sema.scope.Packs;
import gpucc.sema.scope.Patterns;
import gpucc.sema.scope.Problem;
import gpucc.sema.scope.Scope;
import gpucc.sema.scope.SemanticError;
import gpucc.sema.scope.SourceClass;
import gpucc.sema.scope.SourceFunction;
import gpucc.sema.scope.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Analyses one class definition. Bases, fields, special members and virtual functions are read at
 * once, since they decide the class's layout and nature; all other members wait for a lookup.
 */
public final class ClassBuilder {
  private final DeclarationContext sema;
  private final SourceClass type;
  private final Decl.Class syntax;
  private final Scope scope;
  private final Declarations.Site site;
  private final List<Function> inheritedVirtuals = new ArrayList<>(0);
  private Access access;

  ClassBuilder(DeclarationContext sema, SourceClass type, SourceClass.Definition definition) {
    this.sema = sema;
    this.type = type;
    this.syntax = definition.syntax();
    this.scope = type.openScope(definition.scope());
    this.site = new Declarations.Site(scope);
    this.access = syntax.tag() == Tag.CLASS ? Access.PRIVATE : Access.PUBLIC;
  }

  void build() {
    type.state = SourceClass.State.BEING_DEFINED;
    Specifiers specifiers = syntax.specifiers();
    type.isFinal = specifiers.has(Specifier.FINAL);
    type.isPacked = specifiers.hasAttribute("packed");
    type.maxFieldAlignment = syntax.pack();
    try {
      Written.checkAvailable(specifiers, type.name, syntax.span());
      type.alignment = Math.max(type.alignment, sema.attributes.alignment(specifiers, null, scope));
    } catch (SemanticError error) {
      fail(error);
    }
    for (Decl.Base base : syntax.bases()) addBases(base);
    if (access != Access.PUBLIC) setAccess(access, syntax.span());
    scope.add(syntax.name().text(), type);
    List<Decl> members = Objects.requireNonNull(syntax.members());
    for (Decl member : members) {
      try {
        addMember(member);
        addImpliedEquality(member, members);
      } catch (SemanticError error) {
        fail(error);
        Declarations.poison(member, scope, error);
      }
    }
    // In GNU C a struct without members takes no room.
    if (type.fields.isEmpty() && sema.openCl.isC(syntax.span())) {
      addField("(nothing)", new ArrayType(Primitive.CHAR, 0), syntax.span());
    }
    finish();
    if (scope.isTemplated || syntax.span().isBundled()) return;
    for (Decl member : members) {
      Name name = Written.nameOf(Written.withoutTemplates(member));
      if (name == null || !sema.declarations.concernsDevice(member)) continue;
      scope.find(name.text(), Scope.EVERYWHERE);
      if (type.friends != null) type.friends.find(name.text(), Scope.EVERYWHERE);
    }
  }

  private void fail(SemanticError error) {
    if (type.error == null) type.error = error;
  }

  private void addBases(Decl.Base written) {
    try {
      int before = sema.unit.dependentsFound;
      List<Type> bases =
          written.type() instanceof TypeExpr.PackExpansion(Span span, TypeExpr pattern)
              ? Packs.expand(scope, span, element -> sema.types.resolve(pattern, element))
              : List.of(sema.types.resolve(written.type(), scope));
      boolean isDependent = scope.isTemplated && sema.unit.dependentsFound != before;
      for (Type base : bases) addBase(base, written, isDependent);
    } catch (SemanticError error) {
      fail(error);
      type.hasUnknownBase = true;
    }
  }

  private void addBase(Type named, Decl.Base written, boolean isDependent) {
    if (!(named.unqualified() instanceof SourceClass base) || base.isUnion) {
      throw Problem.INVALID_TYPE.at(written.span(), "a class derived from", named);
    }
    try {
      sema.classes.requireComplete(base, written.span());
    } catch (SemanticError error) {
      if (base.state != SourceClass.State.DEFINED) throw error;
      fail(error);
      type.isInvalid |= base.isInvalid;
      type.hasUnknownBase |= base.hasUnknownBase;
    }
    Access inherited = Objects.requireNonNullElse(written.access(), access);
    type.bases.add(new ClassType.Base(base, written.isVirtual(), inherited));
    type.hasRestrictions |= base.hasRestrictions || inherited != Access.PUBLIC;
    if (isDependent) type.dependentBases.add(base);
    if (inherited != Access.PUBLIC || written.isVirtual()) type.isAggregate = false;
    type.hasVirtualBases |= written.isVirtual() || base.hasVirtualBases;
    type.isPolymorphic |= base.isPolymorphic;
    type.hasConversionFunctions |= base.hasConversionFunctions;
    type.isPodForLayout = false;
    Classes.collectVirtuals(base, inheritedVirtuals);
    absorb(base);
  }

  /** Takes over what a base's or a field's class implies for this one. */
  private void absorb(SourceClass part) {
    type.isPlain &= part.isPlain;
    type.isPodForLayout &= part.isPodForLayout;
    type.isTrivialForCalls &= part.isTrivialForCalls;
  }

  private void addMember(Decl written) {
    if (sema.openCl.isC(written.span())
        && OpenCl.belongsToFile(written)
        && !Written.isLocal(type)) {
      return;
    }
    Decl member = TypedefFunctions.spelledOut(sema, written, scope);
    Decl inner = Written.withoutTemplates(member);
    switch (inner) {
      case Decl.AccessLabel label -> setAccess(label.access(), label.span());
      case Decl.FriendType _ when member instanceof Decl.Template ->
          type.friendDeclarations.add(member);
      case Decl.FriendType friend -> type.befriendedTypes.add(friend.type());
      case Decl.Function function when function.specifiers().has(Specifier.FRIEND) ->
          addFriend(member, function);

      case Decl.Function function -> addFunction(member, function);
      case Decl.Variable field
          when member == field && !field.specifiers().has(Specifier.STATIC) -> {
        Field added = addField(field.name(), field.specifiers(), field.type(), field.span());
        setDefault(added, field.initializer());
      }
      case Decl.BitField field -> addBitField(field);
      case Decl.UsingEnum _ -> sema.declarations.declareTolerantly(member, site);
      case Decl.Class nested when nested.isAnonymous() -> addAnonymous(nested);
      case Decl.Using using when namesConstructors(using.name()) -> inheritConstructors(using);
      case Decl.StaticAssert assertion -> {
        SemanticError error = sema.declarations.failedAssertion(assertion, scope);
        type.isInvalid |= error != null;
        if (error != null) type.error = error;
      }
      case Decl.Opaque opaque -> addOpaque(opaque);
      default -> sema.declarations.defer(member, site);
    }
  }

  /** A defaulted {@code <=>} brings an {@code ==} like it, unless the class declares one. */
  private void addImpliedEquality(Decl member, List<Decl> members) {
    if (!(member instanceof Decl.Function ordering)
        || ordering.definition() != Decl.Definition.DEFAULTED
        || !ordering.name().text().equals("operator<=>")) {
      return;
    }
    Name name = Name.of(ordering.name().span(), "operator==");
    for (Decl other : members) {
      if (Written.withoutTemplates(other) instanceof Decl.Function function
          && function.name().text().equals(name.text())) {
        return;
      }
    }
    TypeExpr.Function type = TypeSyntax.withResult(ordering.type(), BuiltinType.BOOL);
    addMember(
        new Decl.Function(
            ordering.span(),
            ordering.specifiers(),
            ordering.kind(),
            type,
            name,
            ordering.definition(),
            null));
  }

  private void setAccess(Access changed, Span from) {
    access = changed;
    type.accessFrom.put(Scope.position(from), changed);
    type.hasRestrictions |= changed != Access.PUBLIC;
  }

  private Scope friends() {
    if (type.friends == null) {
      type.friends = new Scope(Scope.Kind.PARAMETERS, scope, scope.namespace().owner);
    }
    return type.friends;
  }

  private void addFriend(Decl member, Decl.Function function) {
    Scope friends = friends();
    String name = function.name().text();
    if (function.specifiers().has(Specifier.VIRTUAL)) {
      throw Problem.MISPLACED_VIRTUAL.at(function.span());
    }
    type.friendDeclarations.add(member);
    if (function.name().isQualified()) return;
    boolean isPrototype = function.definition() == Decl.Definition.NONE;
    if (isPrototype) type.friendNames.add(name);
    friends.defer(
        name,
        function.span(),
        () -> {
          if (isPrototype && !scope.namespace().find(name, Scope.EVERYWHERE).isEmpty()) return;
          try {
            if (member instanceof Decl.Template template) {
              sema.functionTemplates.declareTemplate(
                  new Header(template.parameters(), function, scope), friends.owner, friends);
            } else {
              sema.functions.join(
                  sema.functions.create(function, scope, friends.owner, friends), function);
            }
          } catch (SemanticError error) {
            Declarations.poison(member, friends, error);
          }
        });
  }

  private void addFunction(Decl member, Decl.Function function) {
    String name = function.name().text();
    boolean isConstructor = function.kind() == Decl.FunctionKind.CONSTRUCTOR;
    type.hasConversionFunctions |= function.kind() == Decl.FunctionKind.CONVERSION;
    boolean isDestructor = function.kind() == Decl.FunctionKind.DESTRUCTOR;
    boolean mayBeVirtual =
        function.specifiers().has(Specifier.VIRTUAL)
            || function.specifiers().has(Specifier.OVERRIDE)
            || inheritsVirtual(name);
    if (!isConstructor && !isDestructor && !mayBeVirtual && !name.equals("operator=")) {
      sema.declarations.defer(member, site);
      return;
    }
    if (isDisplaced(member, function)) return;
    type.isPolymorphic |= function.specifiers().has(Specifier.VIRTUAL);
    boolean isProvided =
        function.definition() != Decl.Definition.DEFAULTED
            && function.definition() != Decl.Definition.DELETED;
    if (isConstructor) {
      type.hasDeclaredConstructor = true;
      boolean isExplicit = function.specifiers().has(Specifier.EXPLICIT);
      type.isAggregate &= !isProvided && !isExplicit && !sema.unit.isCxx20();
      // For g++ a POD is an aggregate, which since C++20 has no constructors at all.
      type.isPodForLayout &=
          !isProvided
              && (sema.unit.followsHost("clang")
                  || !(isExplicit || sema.unit.followsHost("cxx20")));
    }
    if (name.equals("operator=") || (isConstructor && member instanceof Decl.Template)) {
      type.isPlain = false;
    }
    if (sema.declarations.declareTolerantly(member, site) != null
        || member instanceof Decl.Template) {
      return;
    }
    Meaning added =
        isDestructor
            ? type.declaredDestructor
            : (isConstructor ? type.constructors : scope.declared(name)).getLast();
    if (!(added instanceof SourceFunction declared)) return;

    if (!isConstructor && declared.hasThis()) noteVirtual(declared);
    // In a member that the host alone has, the base's function may be unknown here.
    if (function.specifiers().has(Specifier.OVERRIDE)
        && declared.overridden.isEmpty()
        && declared.target != Function.Target.HOST
        && !type.hasUnknownBase) {
      throw Problem.OVERRIDES_NOTHING.at(function.span(), name);
    }
    noteSpecial(declared);
  }

  /** Of special members with one signature, only the one that its constraint selects counts. */
  private boolean isDisplaced(Decl member, Decl.Function function) {
    if (member != function || !scope.isTemplated) return false;
    for (Decl other : Objects.requireNonNull(syntax.members())) {
      if (!(other instanceof Decl.Function rival)
          || rival == function
          || (function.specifiers().constraint() == null && rival.specifiers().constraint() == null)
          || !rival.name().text().equals(function.name().text())
          || rival.type().parameters().size() > 1
          || !sema.reader()
              .signature(rival.type(), scope)
              .hasSameParameters(sema.reader().signature(function.type(), scope))) {
        continue;
      }
      if (sema.constraints.holds(rival, scope)
          && (function.specifiers().constraint() == null
              || !sema.constraints.holds(function, scope))) {
        return true;
      }
    }
    return false;
  }

  private boolean inheritsVirtual(String name) {
    for (Function function : inheritedVirtuals) {
      if (function.name.equals(name)) return true;
    }
    return false;
  }

  private void noteVirtual(SourceFunction function) {
    for (Function inherited : inheritedVirtuals) {
      boolean overrides =
          function.kind == Function.Kind.DESTRUCTOR
              ? inherited.kind == Function.Kind.DESTRUCTOR
              : inherited.name.equals(function.name)
                  && FunctionDeclarations.isSameFunction(inherited, function);
      if (overrides) function.overridden.add(inherited);
    }
    function.isVirtual |= !function.overridden.isEmpty();
    if (function.isVirtual && !type.virtualFunctions.contains(function)) {
      type.virtualFunctions.add(function);
    }
  }

  private void noteSpecial(SourceFunction function) {
    SourceFunction.Special special = function.special;
    if (special == SourceFunction.Special.NONE
        || special == SourceFunction.Special.DEFAULT_CONSTRUCTOR) {
      return;
    }
    type.isPlain = false;
    type.declaredSpecials.add(special);
    for (Type source : function.type.parameters()) {
      if (!source.isReference() || source.nonReference().isConst()) type.constCopies.add(special);
    }
    if (!function.isUserProvided()) return;
    if (special != SourceFunction.Special.MOVE_ASSIGNMENT) type.isPodForLayout = false;
    if (function.kind != Function.Kind.METHOD) type.isTrivialForCalls = false;
  }

  private Field addField(@Nullable Name name, Specifiers specifiers, TypeExpr written, Span span) {
    Type fieldType = sema.types.resolve(written, scope);
    if (fieldType instanceof FunctionType || Patterns.hasPlaceholder(fieldType)) {
      throw Problem.INVALID_TYPE.at(span, "a field of type", fieldType);
    }
    if (fieldType instanceof ArrayType array && array.length() < 0) {
      fieldType = new ArrayType(array.element(), 0);
    }
    Field field = addField(name == null ? "" : name.text(), fieldType, span);
    boolean isPacked = type.isPacked || specifiers.hasAttribute("packed");
    field.alignment = sema.attributes.alignment(specifiers, isPacked ? null : written, scope);
    // A typedef may lower the alignment, which an attribute of the field itself cannot.
    int ofTypedef = sema.attributes.typedefAlignment(written, scope);
    field.isPacked =
        specifiers.hasAttribute("packed")
            || (ofTypedef != 0 && ofTypedef < Layouts.alignOf(fieldType));
    field.typedefAlignment = ofTypedef;
    field.isMutable = specifiers.has(Specifier.MUTABLE);
    field.noUniqueAddress = specifiers.hasAttribute("no_unique_address");
    if (field.noUniqueAddress && !sema.unit.followsHost("clang")) type.isPodForLayout = false;
    if (field.noUniqueAddress && (type.isPacked || field.isPacked) && isAlignedAndEmpty(field)) {
      throw Problem.UNSUPPORTED.at(
          span, "an aligned, empty [[no_unique_address]] member of a packed class");
    }
    if (name == null) return field;
    for (Meaning earlier : scope.declared(field.name)) {
      if (earlier instanceof Field twin) {
        throw Problem.REDEFINITION.at(span, field.name).withNote(twin.span, Problem.NOTE_PREVIOUS);
      }
    }
    scope.add(field.name, field, span);
    return field;
  }

  /** Packed, such a member gets a place from g++ that the ABI does not describe. */
  private static boolean isAlignedAndEmpty(Field field) {
    return field.type.unqualified() instanceof ClassType inner
        && Layouts.of(inner).isEmpty()
        && Math.max(field.alignment, Layouts.alignOf(inner)) > 1;
  }

  private Field addField(String name, Type fieldType, Span span) {
    sema.classes.requireComplete(fieldType, span);
    Field field = new Field(name, type, span, fieldType);
    type.fields.add(field);
    if (fieldType.innermostElement().unqualified() instanceof SourceClass part) absorb(part);
    if (fieldType.isReference() || fieldType.isConst()) type.isPlain = false;
    if (access != Access.PUBLIC) type.isAggregate = false;
    if (access != Access.PUBLIC || fieldType.isReference()) type.isPodForLayout = false;
    return field;
  }

  private void addBitField(Decl.BitField written) {
    Field field = addField(written.name(), written.specifiers(), written.type(), written.span());
    if (!field.type.isIntegerOrEnum()) {
      throw Problem.INVALID_TYPE.at(written.span(), "a bit-field of type", field.type);
    }
    long width = sema.constants.integer(written.width(), scope, "the width of a bit-field");
    if (width < 0 || width > 8L * Primitive.underlying(field.type).bytes()) {
      throw Problem.UNSUPPORTED.at(written.width().span(), "a bit-field of this width");
    }
    field.bitWidth = (int) width;
    setDefault(field, written.initializer());
  }

  private void setDefault(Field field, @Nullable Initializer initializer) {
    if (initializer == null) return;
    type.defaultInitializers.put(field, initializer);
    type.isPodForLayout = false;
  }

  private void addAnonymous(Decl.Class nested) {
    Field field = addField("", sema.classDeclarations.declare(nested, scope), nested.span());
    for (List<Field> path : anonymousMembers(field)) {
      scope.add(path.getLast().name, new Meanings.IndirectField(path));
    }
  }

  private static List<List<Field>> anonymousMembers(Field holder) {
    List<List<Field>> paths = new ArrayList<>();
    for (List<Field> inner : namedFields((ClassType) holder.type.unqualified())) {
      List<Field> path = new ArrayList<>(List.of(holder));
      path.addAll(inner);
      paths.add(path);
    }
    return paths;
  }

  /** The way to each named field of a class, those of its anonymous members included. */
  public static List<List<Field>> namedFields(ClassType owner) {
    List<List<Field>> paths = new ArrayList<>();
    for (Field field : owner.fields) {
      if (!field.name.isEmpty()) {
        paths.add(List.of(field));
      } else if (!field.isPadding()) {
        paths.addAll(anonymousMembers(field));
      }
    }
    return paths;
  }

  private static boolean namesConstructors(Name name) {
    return !name.qualifiers().isEmpty() && name.qualifiers().getLast().text().equals(name.text());
  }

  private void inheritConstructors(Decl.Using using) {
    if (type.hasUnknownBase) return;
    List<Meaning> bases =
        using.isPack()
            ? Packs.expand(
                scope,
                using.span(),
                element -> Objects.requireNonNull(sema.lookup.qualifier(using.name(), element)))
            : List.of(Objects.requireNonNull(sema.lookup.qualifier(using.name(), scope)));
    for (Meaning base : bases) {
      if (base instanceof SourceClass from) type.inheritsConstructorsFrom.add(from);
    }
    type.isAggregate = false;
  }

  /** A member that did not parse leaves the layout unknown, unless it plainly takes no room. */
  private void addOpaque(Decl.Opaque opaque) {
    SemanticError error = SemanticError.of(opaque.error());
    Declarations.poison(opaque, scope, error);
    boolean takesNoRoom = false;
    int angles = 0;
    Token previous = null;
    for (Token token : opaque.tokens()) {
      TokenKind kind = token.kind();
      if (kind == TokenKind.VIRTUAL) type.isPolymorphic = true;
      if (kind == TokenKind.EQUAL || kind == TokenKind.L_BRACE) break;
      angles +=
          kind == TokenKind.LESS
              ? 1
              : kind == TokenKind.GREATER ? -1 : kind == TokenKind.GREATER_GREATER ? -2 : 0;
      takesNoRoom |=
          switch (kind) {
            case STATIC, TYPEDEF, USING, FRIEND, TEMPLATE, OPERATOR, STATIC_ASSERT -> angles <= 0;
            case L_PAREN ->
                angles <= 0
                    && previous != null
                    && previous.is(TokenKind.IDENTIFIER)
                    && opaque.names().contains(previous.text());
            default -> false;
          };
      previous = token;
    }
    if (!takesNoRoom) fail(error);
  }

  private void finish() {
    if (type.isPolymorphic || type.hasVirtualBases) {
      type.isAggregate = false;
      type.isPlain = false;
      type.isPodForLayout = false;
      type.isTrivialForCalls = false;
    }
    if (type.declaredDestructor == null && type.isPolymorphic) {
      noteVirtual(sema.specialMembers.destructor(type));
    }
    if (!type.declaredSpecials.isEmpty() && !SpecialMembers.hasUsableCopyOrMove(type)) {
      type.isTrivialForCalls = false;
    }
    scope.defer("operator=", syntax.span(), () -> sema.specialMembers.declareAssignments(type));
    for (Meaning meaning :
        inheritsVirtual("operator=")
            ? scope.find("operator=", Scope.EVERYWHERE)
            : List.<Meaning>of()) {
      if (meaning instanceof SourceFunction function && function.declarations.isEmpty()) {
        noteVirtual(function);
      }
    }
    type.state = SourceClass.State.DEFINED;
    type.isComplete = type.error == null;
  }
}
