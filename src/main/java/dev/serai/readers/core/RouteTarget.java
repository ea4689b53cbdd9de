package dev.serai.readers.core;

import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import java.util.List;

/** A route of any API, whose sections are its rules. */
public interface RouteTarget extends Target, RuleHolder {
    @Override
    default List<String> sections() {
        return rules().stream().map(Rule::name).toList();
    }
}
