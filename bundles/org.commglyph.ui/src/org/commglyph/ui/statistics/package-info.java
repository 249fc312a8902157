/** The Statistics view. */
@NonNullByDefault
package org.commglyph.ui.statistics;

import org.eclipse.jdt.annotation.NonNullByDefault;
