/** The Findings view. */
@NonNullByDefault
package org.commglyph.ui.findings;

import org.eclipse.jdt.annotation.NonNullByDefault;
