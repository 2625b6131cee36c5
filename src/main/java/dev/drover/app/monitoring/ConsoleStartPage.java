package dev.drover.app.monitoring;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Redirects the console's start pages to its table of routes. By default the console would start by drawing all routes
 * at once, which freezes a browser.
 */
final class ConsoleStartPage extends OncePerRequestFilter implements Ordered {
    private static final Pattern START_PAGES =
            Pattern.compile("/actuator/hawtio(/|/index.html|/camel(/|/routeDiagram)?)?");

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        // Hawtio forwards each of its pages to index.html internally, and those forwards must not be redirected.
        return request.getDispatcherType() != DispatcherType.REQUEST
                || !START_PAGES.matcher(request.getRequestURI()).matches();
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException {
        response.sendRedirect("/actuator/hawtio/camel/routes");
    }
}
