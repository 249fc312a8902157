/** Widgets and actions that several views use. */
@NonNullByDefault
package org.commglyph.ui.widgets;

import org.eclipse.jdt.annotation.NonNullByDefault;
