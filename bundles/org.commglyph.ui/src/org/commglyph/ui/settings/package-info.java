/** What the user has chosen, kept in the workspace. */
@NonNullByDefault
package org.commglyph.ui.settings;

import org.eclipse.jdt.annotation.NonNullByDefault;
