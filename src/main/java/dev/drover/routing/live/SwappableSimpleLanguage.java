package dev.drover.routing.live;

import dev.drover.routing.DeclaredBeans;
import java.util.regex.Pattern;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.language.simple.SimpleLanguage;

/**
 * Implements Simple for beans that can be replaced. Camel caches each parsed expression for good, and a parsed
 * <code>${bean:NAME}</code> keeps its bean. So an expression that calls a declared bean is parsed without the cache.
 */
final class SwappableSimpleLanguage extends SimpleLanguage {

    private static final Pattern BEAN = Pattern.compile("bean:([-\\w]+)");

    private final DeclaredBeans beans;

    SwappableSimpleLanguage(DeclaredBeans beans) {
        this.beans = beans;
    }

    @Override
    public Expression createExpression(String text) {
        return callsDeclaredBean(text) ? uncached().createExpression(text) : super.createExpression(text);
    }

    @Override
    public Predicate createPredicate(String text) {
        return callsDeclaredBean(text) ? uncached().createPredicate(text) : super.createPredicate(text);
    }

    private boolean callsDeclaredBean(String text) {
        return BEAN.matcher(text).results().anyMatch(bean -> beans.has(bean.group(1)));
    }

    /** Returns a language that has no cache, because it has not been initialised. */
    private SimpleLanguage uncached() {
        SimpleLanguage simple = new SimpleLanguage();
        simple.setCamelContext(getCamelContext());
        return simple;
    }
}
