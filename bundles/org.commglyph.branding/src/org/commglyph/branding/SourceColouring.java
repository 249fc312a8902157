package org.commglyph.branding;

import java.util.Objects;
import java.util.regex.Matcher;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TextAttribute;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.jface.text.rules.DefaultDamagerRepairer;
import org.eclipse.jface.text.rules.RuleBasedScanner;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;

/** Colours a source file in the generic editor. The extension's data names the {@link Language}. */
public final class SourceColouring extends PresentationReconciler implements IExecutableExtension {
    /** For each role, on a light and on a dark ground. */
    private static final int[][] COLOURS = {{0x3F7F5F, 0x8A9A8E}, {0x2A00FF, 0x6FC3DF}, {0x7F0055, 0xE0884A}};

    private Language language = Language.C;
    private @Nullable ITextViewer viewer;

    /** A comment may reach over any number of lines, so every change colours the whole file. */
    private final class Whole extends DefaultDamagerRepairer {
        Whole() {
            super(new RuleBasedScanner());
        }

        @Override
        public IRegion getDamageRegion(
                @Nullable ITypedRegion partition, @Nullable DocumentEvent event, boolean partitioningChanged) {
            return Objects.requireNonNull(partition);
        }

        @Override
        public void createPresentation(@Nullable TextPresentation presentation, @Nullable ITypedRegion region) {
            Color paper = Objects.requireNonNull(viewer).getTextWidget().getBackground();
            boolean isDark = paper.getRGB().getHSB()[2] < 0.5;
            int from = Objects.requireNonNull(region).getOffset();
            int end = from + region.getLength();
            for (Matcher token = language.tokens.matcher(fDocument.get()); token.find() && token.start() < end; ) {
                Language.Role role = Language.Role.values()[token.start(1) >= 0 ? 0 : token.start(2) >= 0 ? 1 : 2];
                int rgb = COLOURS[role.ordinal()][isDark ? 1 : 0];
                int start = Math.max(from, token.start());
                if (token.end() > from) {
                    addRange(
                            presentation,
                            start,
                            Math.min(end, token.end()) - start,
                            new TextAttribute(
                                    new Color(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF),
                                    null,
                                    role == Language.Role.KEYWORD ? SWT.BOLD : SWT.NORMAL));
                }
            }
        }
    }

    @Override
    public void setInitializationData(
            @Nullable IConfigurationElement element, @Nullable String property, @Nullable Object data) {
        language = Language.valueOf(String.valueOf(data));
    }

    @Override
    public void install(@Nullable ITextViewer shown) {
        viewer = shown;
        Whole whole = new Whole();
        setDamager(whole, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(whole, IDocument.DEFAULT_CONTENT_TYPE);
        super.install(shown);
    }
}
