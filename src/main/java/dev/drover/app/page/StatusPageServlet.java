package dev.drover.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.drover.component.model.object.ObjectRef;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.core.io.ClassPathResource;

/** Answers the requests for the status page. It only reads, and its templates escape every value. */
public final class StatusPageServlet extends HttpServlet {
    /** The servlet mappings. The empty mapping stands for the path / alone. */
    public static final List<String> PATHS = List.of("", "/resource", "/routes", "/route", "/status.css", "/status.js");

    // Even if a resource's text got into the markup, it could run no script and load nothing.
    private static final String POLICY =
            "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    /** This record holds the facts about this replica that every page shows. */
    public record Replica(String name, String cluster, boolean starting, boolean watchesDown) {}

    /** This record is what a template is filled in with. */
    private record Page(String title, List<PageLink> menu, Replica replica, boolean routesRefused, Object content) {}

    private final StatusSources sources;
    private final Supplier<Replica> replica;
    private final Map<String, Template> templates = new ConcurrentHashMap<>();

    public StatusPageServlet(StatusSources sources, Supplier<Replica> replica) {
        this.sources = sources;
        this.replica = replica;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        UnaryOperator<String> parameter = name -> requireNonNullElse(request.getParameter(name), "");
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cache-Control", "no-store");
        switch (request.getServletPath()) {
            case "/status.css" -> send(response, "text/css", file("status.css"));
            case "/status.js" -> send(response, "text/javascript", file("status.js"));
            case "/resource" ->
                render(
                        response,
                        "resource",
                        parameter.apply("name"),
                        ResourcePage.of(sources, parameter),
                        "There is no resource %s of the type %s. It may have been deleted, or Drover may not reconcile it."
                                .formatted(
                                        ObjectRef.key(parameter.apply("namespace"), parameter.apply("name")),
                                        parameter.apply("type")));
            case "/routes" ->
                render(
                        response,
                        "routes",
                        "Routes",
                        RoutesPage.of(sources.routes().get(), sources.reload().get()));
            case "/route" ->
                render(
                        response,
                        "route",
                        parameter.apply("id"),
                        RoutePage.of(sources.routes().get(), parameter.apply("id")),
                        "No active route has the id %s.".formatted(parameter.apply("id")));
            default -> render(response, "overview", "Resources", OverviewPage.of(sources.index(), parameter));
        }
    }

    private void render(
            HttpServletResponse response, String template, String title, Optional<?> content, String ifMissing)
            throws IOException {
        if (content.isPresent()) {
            render(response, template, title, content.get());
        } else {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            render(response, "missing", "Not found", ifMissing);
        }
    }

    private void render(HttpServletResponse response, String template, String title, Object content)
            throws IOException {
        List<PageLink> menu = List.of(
                new PageLink("Resources", "/", template.equals("overview")),
                new PageLink("Routes", "/routes", template.equals("routes")),
                new PageLink("Camel console", "/actuator/hawtio/camel/routes", /* current= */ false));
        Page page = new Page(
                title, menu, replica.get(), !sources.reload().get().faults().isEmpty(), content);
        send(
                response,
                "text/html",
                templates.computeIfAbsent(template, StatusPageServlet::compile).execute(page));
    }

    private static Template compile(String name) {
        return Mustache.compiler()
                .emptyStringIsFalse(true)
                .zeroIsFalse(true)
                .withLoader(partial -> new StringReader(file(partial + ".mustache")))
                .compile(file("layout.mustache").replace("{{>content}}", "{{>" + name + "}}"));
    }

    private static void send(HttpServletResponse response, String type, String text) throws IOException {
        response.setContentType(type + "; charset=utf-8");
        response.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static String file(String name) {
        try {
            return new ClassPathResource("page/" + name).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
