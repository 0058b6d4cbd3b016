"""The editor's window: its frame, menus, banners and questions. Workspaces fill it."""
