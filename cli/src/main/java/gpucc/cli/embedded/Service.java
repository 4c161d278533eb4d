package gpucc.cli.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gpucc.cli.options.Request;
import gpucc.driver.Driver;
import gpucc.driver.jit.OpenClJob;
import gpucc.driver.jit.SourceJob;
import gpucc.driver.job.Compiled;
import gpucc.driver.job.DriverMessage;
import gpucc.driver.job.Listener;
import gpucc.driver.job.Options;
import gpucc.driver.job.Session;
import gpucc.driver.job.Targets;
import gpucc.driver.link.ImageLink;
import gpucc.frontend.diagnostics.Diagnostic;
import gpucc.frontend.diagnostics.Diagnostics;
import gpucc.frontend.preprocess.Standalone;
import gpucc.frontend.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers one request. Whatever goes wrong becomes the reply's status and its log. */
final class Service implements Listener {
  private record Job(Request flags, Function<Diagnostics, Message> work) {}

  private final Message request;
  private final Message reply = new Message();
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Session session;
  private String status = "done";
  private boolean isVerbose;

  Service(Message request) {
    this.request = request;
    this.session = new Session(Path.of(request.text("home")), this);
  }

  Message answer() {
    Job job = attempt(new Diagnostics(), "bad option", _ -> readFlags());
    if (job != null) {
      isVerbose = job.flags.verbose;
      attempt(new Diagnostics(job.flags.warnings), "bad input", job.work);
    }
    return reply.add("status", status).add("log", log.toByteArray());
  }

  private Job readFlags() {
    if (OpenClService.has(request.text("job"))) {
      OpenClService openCl = new OpenClService(request, reply);
      Request flags = completed(openCl.readFlags());
      flags.options.standalone = new Standalone(headers(), true);
      return new Job(
          flags,
          diagnostics -> openCl.run(new OpenClJob(flags.options, session, diagnostics), inputs()));
    }
    RtcFlags flags = new RtcFlags(request.texts("option"));
    return new Job(completed(flags.request), diagnostics -> run(flags, diagnostics));
  }

  private Request completed(Request flags) {
    Options.Device device = flags.options.device;
    if (device.targets.isEmpty()) device.targets.addAll(request.texts("target"));
    Targets.of(device, Targets.TOPOLOGY);
    Diagnostics warnings = new Diagnostics();
    for (String flag : flags.unfollowed) {
      warnings.reportAt(null, DriverMessage.UNFOLLOWED_FLAG, flag);
    }
    if (flags.warnings != Diagnostics.Warnings.IGNORE) show(warnings);
    return flags;
  }

  private List<SourceFile> inputs() {
    List<SourceFile> inputs = new ArrayList<>();
    List<byte[]> contents = request.all("input");
    for (String name : request.texts("name")) {
      inputs.add(new SourceFile(name, contents.get(inputs.size()), false));
    }
    return inputs;
  }

  private Map<String, byte[]> headers() {
    Map<String, byte[]> headers = new HashMap<>();
    List<byte[]> contents = request.all("header");
    List<String> names = request.texts("header name");
    for (int i = 0; i < names.size(); i++) headers.putIfAbsent(names.get(i), contents.get(i));
    return headers;
  }

  private Message run(RtcFlags flags, Diagnostics diagnostics) {
    List<SourceFile> inputs = inputs();
    ImageLink link = new ImageLink(flags.request.options, session, diagnostics);
    return switch (request.text("job")) {
      case "cuda" -> compile(inputs.getFirst(), false, flags, diagnostics);
      case "hip" -> compile(inputs.getFirst(), true, flags, diagnostics);
      case "prepare" -> reply.add("relocatable", link.prepare(inputs.getFirst()).bytes());
      case "link" -> {
        ImageLink.Linked linked = link.link(inputs);
        yield reply
            .add("code", linked.code())
            .add("architecture", String.valueOf(linked.architecture()));
      }
      default -> throw new IllegalArgumentException("unknown job");
    };
  }

  private Message compile(
      SourceFile source, boolean isHip, RtcFlags flags, Diagnostics diagnostics) {
    List<String> expressions = new ArrayList<>();
    for (byte[] expression : request.all("expression")) {
      expressions.add(new String(expression, ISO_8859_1));
    }
    Options options = flags.request.options;
    options.standalone = new Standalone(headers(), flags.looksBesideIncluder);
    options.writesPtx = !isHip && !flags.linksLate;
    boolean wantsBinary = isHip || flags.wantsBinary || flags.linksLate;
    SourceJob.Result result =
        new SourceJob(options, session, diagnostics).run(source, isHip, expressions, wantsBinary);
    for (String symbol : result.symbols()) reply.add("symbol", Compiled.bytesOf(symbol));
    boolean isForLink = isHip ? options.device.relocatable : flags.linksLate;
    return reply.add("ptx", result.ptx()).add(isForLink ? "relocatable" : "code", result.binary());
  }

  private <T> @Nullable T attempt(
      Diagnostics diagnostics, String failure, Function<Diagnostics, T> job) {
    T result = Driver.attempt(this, diagnostics, () -> job.apply(diagnostics));
    show(diagnostics);
    if (result == null) {
      status =
          diagnostics.all().isEmpty() ? failure : statusOf(diagnostics.all().getLast(), failure);
    }
    return result;
  }

  private static String statusOf(Diagnostic last, String otherwise) {
    return switch (last.id()) {
      case "OUT_OF_MEMORY" -> "out of memory";
      case "INTERNAL" -> "internal error";
      case "NEWER_PTX", "NEWER_OBJECT" -> "too new";
      case "MISSING_TARGET" -> "other target";
      case "NOT_DEVICE_CODE", "DAMAGED_OBJECT", "ALREADY_LINKED", "NOTHING_TO_LINK" -> "bad image";
      default -> otherwise;
    };
  }

  private void show(Diagnostics diagnostics) {
    if (!diagnostics.all().isEmpty()) report(diagnostics.render(false).getBytes(UTF_8));
  }

  @Override
  public void report(byte[] text) {
    log.writeBytes(text);
  }

  @Override
  public void toolPrinted(byte[] output, byte[] messages, boolean failed) {
    report(messages);
  }

  @Override
  public void took(String job, long nanoseconds) {
    if (isVerbose) {
      session.reportLine(String.format(Locale.ROOT, "%7.1f ms %s", nanoseconds / 1e6, job));
    }
  }

  @Override
  public void crashed(Throwable problem) {
    for (Throwable cause = problem; isVerbose && cause != null; cause = cause.getCause()) {
      session.reportLine(cause.toString());
      for (StackTraceElement frame : cause.getStackTrace()) session.reportLine("  at " + frame);
    }
  }
}
