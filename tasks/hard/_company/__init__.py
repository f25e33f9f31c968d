"""The company that every task of `hard` is set in, with a class for its records in each app.

A class starts with months of everyday records. A task adds its own, and takes the steps of its plays from the class.
"""

from .app import App, Json
from .calendar import Calendar
from .chat import Chat
from .code import Code
from .dates import TODAY, ago, day, spelled, weekdays
from .directory import COMPANY, Contact, Customer, Employee, Vendor
from .documents import Documents
from .drive import Drive
from .kanban import Kanban
from .mail import Mail
from .payments import Payments, dollars
from .sales import Sales
from .scans import scan
from .sheets import Sheets, figure
from .tracker import Tracker
from .wiki import Wiki

__all__ = [
    "COMPANY",
    "TODAY",
    "App",
    "Calendar",
    "Chat",
    "Code",
    "Contact",
    "Customer",
    "Documents",
    "Drive",
    "Employee",
    "Json",
    "Kanban",
    "Mail",
    "Payments",
    "Sales",
    "Sheets",
    "Tracker",
    "Vendor",
    "Wiki",
    "ago",
    "day",
    "dollars",
    "figure",
    "scan",
    "spelled",
    "weekdays",
]
